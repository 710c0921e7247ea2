import type { Page } from '@playwright/test';
import { longFrames } from './input.ts';

const FRAME_ROUNDS = 3;

export interface Result {
  measure: string;
  figures: string;
  target: string;
  isMet: boolean;
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

export const median = (values: number[]) => quantile(values, 0.5);

export function ratio(measure: string, subject: number, baseline: number, most: number): Result {
  const figures = `${subject.toFixed(0)} ms / ${baseline.toFixed(0)} ms = ${(subject / baseline).toFixed(2)}`;
  return { measure, figures, target: `${most} or less`, isMet: subject / baseline <= most };
}

export async function framesOf(page: Page, measure: string, action: () => Promise<unknown>): Promise<Result> {
  const rounds: number[][] = [];
  for (let round = 0; round < FRAME_ROUNDS; round++) rounds.push(await longFrames(page, action));
  const count = median(rounds.map(({ length }) => length));
  const longest =
    rounds.flat().length > 0 ? `; the longest of any took ${Math.max(...rounds.flat()).toFixed(0)} ms` : '';
  return { measure, figures: `${count} in the median round${longest}`, target: 'none', isMet: count === 0 };
}
