import { formatCost, formatCount, plural } from '#shared/format.ts';
import type { SpendEstimate } from '#shared/jobs/job.ts';

export function describeSpend({ calls, tokens, cost }: SpendEstimate): string {
  const price = cost === null ? 'no known price' : cost === 0 ? 'free' : formatCost(cost);
  return `${plural(calls, 'call')}, about ${formatCount(tokens)} tokens, ${price}`;
}
