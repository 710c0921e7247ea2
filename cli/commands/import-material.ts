import type { Command } from 'commander';

export function registerImportMaterial(_parent: Command): void {}
