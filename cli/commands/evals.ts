import type { Command } from 'commander';

export function registerEvals(_parent: Command): void {}
