import { expect, it } from 'vitest';
import type { RunEvent } from '#shared/runs/events.ts';
import { Spending } from './budget.ts';

it('holds a cost budget by an estimate when a reply reports no usage', () => {
  const events = [
    { type: 'model-call', id: 'call', parent: null, context: [{ part: 'history', tokens: 2000 }] },
    { type: 'model-result', parent: 'call', usage: null, cost: null },
  ] as RunEvent[];
  const model = { ref: 'a/b', costOf: ({ input }: { input: number }) => input / 1000 };
  expect(new Spending({ cost: 1 }, events, model).exhausted()?.failure).toBe('cost-budget');
  expect(new Spending({ cost: 3 }, events, model).exhausted()).toBeUndefined();
});
