import { describe, expect, it } from 'vitest';
import { axisOf } from './axis.ts';
import { firstDivergence } from './divergence.ts';
import type { EventBody, RunEvent } from './events.ts';
import { spansOf } from './spans.ts';
import { totalsOf } from './totals.ts';

/** Events from rows of time, parent and body. Their ids count from e1. */
function run(...rows: [number, string | null, EventBody][]): RunEvent[] {
  return rows.map(([time, parent, body], index) => ({ id: `e${index + 1}`, time, parent, ...body }));
}

const user: EventBody = { type: 'message', role: 'user', text: 'Go' };
const model: EventBody = { type: 'model-call', model: 'm', context: [], contextWindow: null };
const usage = { input: 10, cached: 0, cacheWrite: 0, output: 1, reasoning: 0 };
const answered: EventBody = { type: 'model-result', usage, cost: 0.5 };
const tool = (name: string, args = {}): EventBody => ({
  type: 'tool-call',
  callId: name,
  tool: name,
  bundle: 'b',
  effect: 'read',
  arguments: args,
});
const result = (payload = 1): EventBody => ({
  type: 'tool-result',
  mode: 'live',
  result: { status: 'success', payload },
});
const DAY = 86_400_000;

const overnight = run(
  [0, null, model],
  [100, 'e1', answered],
  [100, null, tool('send')],
  [100, 'e3', { type: 'approval' }],
  [100, null, { type: 'completion', status: 'waiting', output: '' }],
  [DAY, 'e3', { type: 'decision', approval: 'e4', approved: true, by: 'user' }],
  [DAY + 50, 'e3', result()],
  [2 * DAY, null, model],
  [2 * DAY + 50, 'e8', answered],
);

describe('spans', () => {
  it('put a sub-agent’s steps under it, although a parallel call came between', () => {
    const events = run([0, null, tool('helper')], [0, null, tool('other')], [1, 'e1', model], [2, 'e2', result()]);
    expect(spansOf(events).map(({ id, depth, end }) => [id, depth, end])).toEqual([
      ['e1', 0, null],
      ['e3', 1, null],
      ['e2', 0, 2],
    ]);
  });

  it('show a job as one wait however often it is polled, and each retry as its own', () => {
    const poll = (detail: string): EventBody => ({ type: 'wait', reason: 'job', detail, ms: 10 });
    const retry: EventBody = { type: 'wait', reason: 'retry', detail: 'No answer', ms: 5 };
    const events = run(
      [0, null, tool('report')],
      [0, null, model],
      [1, 'e1', poll('queued')],
      [2, 'e2', retry],
      [8, 'e2', retry],
      [12, 'e1', poll('running')],
      [23, 'e1', poll('nearly done')],
    );
    expect(spansOf(events).filter(({ kind }) => kind === 'wait')).toMatchObject([
      { id: 'e3', start: 1, end: 33, event: { detail: 'nearly done', ms: 32 } },
      { id: 'e4', end: 7 },
      { id: 'e5', end: 13 },
    ]);
    expect(events[2]).toMatchObject(poll('queued'));
  });

  it('can be made from just the end of a run', () => {
    expect(spansOf(overnight.slice(5)).map(({ id }) => id)).toEqual(['e8']);
  });
});

describe('the time axis', () => {
  it('gives idle time no room, and a day’s wait for a person a little', () => {
    const axis = axisOf(overnight);
    expect([100, DAY, DAY + 50, 2 * DAY, 2 * DAY + 50].map((time) => axis.at(time))).toEqual([100, 130, 180, 180, 230]);
    expect([axis.end, axis.workAt(115), axis.workAt(230), axis.isWorking]).toEqual([230, 100, 200, false]);
  });

  it('grows during a call, and stands still during a wait', () => {
    expect(axisOf(overnight.slice(0, 1))).toMatchObject({ isWorking: true });
    expect(axisOf(overnight.slice(0, 5))).toMatchObject({ isWorking: false, end: 115 });
  });
});

describe('totals', () => {
  it('are unknown once an answer came with no usage, but not for a call that gave nothing', () => {
    const after = (error?: string) =>
      totalsOf(run([0, 'e0', answered], [0, 'e0', { ...answered, usage: null, cost: null, error }]));
    expect(after()).toMatchObject({ usage: null, cost: null });
    expect(after('Unreachable')).toMatchObject({ usage, cost: 0.5 });
  });
});

describe('the first divergence', () => {
  const base = run([0, null, user], [1, null, tool('a', { x: 1, y: 2 })], [2, 'e2', result()]);

  it('ignores timing, commentary, the order of keys, and steps that one side has yet to take', () => {
    const remark: EventBody = { type: 'message', role: 'assistant', text: 'Looking.', phase: 'commentary' };
    expect(
      firstDivergence(base, run([5, null, user], [6, null, remark], [9, null, tool('a', { y: 2, x: 1 })])),
    ).toBeNull();
  });

  it.each([
    [tool('b'), result(), 'The left one calls a, the right one calls b.'],
    [tool('a'), result(), 'They call a with different arguments.'],
    [tool('a', { x: 1, y: 2 }), result(2), 'a gives them different results.'],
  ])('names the step and the difference', (call, outcome, description) => {
    const other = run([0, null, user], [1, null, call], [2, 'e2', outcome]);
    expect(firstDivergence(base, other)).toEqual({ left: 'e2', right: 'e2', description });
  });
});
