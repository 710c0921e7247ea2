import type { Command } from 'commander';

export function registerRun(_parent: Command): void {}
