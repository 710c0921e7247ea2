import type { Command } from 'commander';

export function registerImportTools(_parent: Command): void {}
