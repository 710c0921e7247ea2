import { type Command, InvalidArgumentError } from 'commander';
import type { Cap } from '#shared/jobs/job.ts';
import { positiveInteger } from '../command.ts';

export function positiveNumber(value: string): number {
  if (!/^\d*\.?\d+$/.test(value) || Number(value) <= 0) throw new InvalidArgumentError('Give a number above 0.');
  return Number(value);
}

export interface CapFlags {
  maxCost?: number;
  maxTokens?: number;
}

export function withCapFlags(command: Command): Command {
  return command
    .option('--max-cost <dollars>', 'make no call that could spend more than this in all', positiveNumber)
    .option('--max-tokens <n>', 'make no call that could spend more tokens than this in all', positiveInteger);
}

export function capFrom({ maxCost, maxTokens }: CapFlags): Cap | undefined {
  return maxCost || maxTokens ? { cost: maxCost, tokens: maxTokens } : undefined;
}
