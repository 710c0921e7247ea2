import { expect, it } from 'vitest';
import { isErrored } from './ending.ts';

const run = (...bodies) => bodies.map((body, at) => ({ id: `e${at}`, parent: null, time: at, ...body }));
const asked = { type: 'message', role: 'user', text: 'Hi' };
const outOfTime = { type: 'completion', status: 'failed', output: '', cause: 'time-budget' };
const waited = (reason) => ({ type: 'wait', reason, detail: '', ms: 5000 });

it('holds a spent time budget against the agent, unless the provider used the time up', () => {
  expect(isErrored(run(asked, outOfTime))).toBe(false);
  expect(isErrored(run(asked, waited('job'), outOfTime))).toBe(false);
  expect(isErrored(run(asked, waited('rate-limit'), outOfTime))).toBe(true);
  expect(isErrored(run(asked, waited('retry'), asked, outOfTime))).toBe(false);
});
