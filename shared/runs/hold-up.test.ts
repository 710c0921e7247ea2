import { expect, it } from 'vitest';
import { holdUpAt } from './hold-up.ts';

const call = { id: 'e1', parent: null, time: 0, type: 'model-call' };
const retry = { id: 'e2', parent: 'e1', time: 1000, type: 'wait', reason: 'rate-limit', detail: '', ms: 30_000 };
const result = { id: 'e3', parent: 'e1', time: 2000, type: 'model-result' };

it('says for how long the model has been silent, counted from its last words or its last try', () => {
  expect(holdUpAt(14_000, [call])).toBeNull();
  expect(holdUpAt(75_000, [call])?.text).toBe('The model has not answered for 1 min 15 s.');
  expect(holdUpAt(75_000, [call], 70_000)).toBeNull();
  expect(holdUpAt(21_000, [call, retry])?.text).toBe('The model is at its rate limit. Trying again in 10 s.');
  expect(holdUpAt(51_000, [call, retry])?.text).toBe('The model has not answered for 20 s.');
  expect(holdUpAt(75_000, [call, retry, result])).toBeNull();
});
