import type { Command } from 'commander';

export function registerCheck(_parent: Command): void {}
