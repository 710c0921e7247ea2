import type { Command } from 'commander';

export function registerExport(_parent: Command): void {}
