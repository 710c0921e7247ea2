import { expect, test } from 'vitest';
import { workflowFileSchema } from '#shared/workflows/workflow.ts';
import { memoryBlobs } from '../base/blobs.ts';
import { Journal } from '../run/journal.ts';
import { ToolSession } from '../tools/session.ts';
import { advanceWorkflow } from './advance.ts';
import { jumpingClock } from '../base/clock.ts';
import type { WorkflowOptions } from './options.ts';
import { scripted } from './respond.ts';

const DAY_MS = 86_400_000;

/** A run with no database, agent or tool. */
function bareRun(file: object, options: Partial<WorkflowOptions>) {
  const snapshot = { workflow: { ...workflowFileSchema.parse(file), id: 'w', name: 'W' }, steps: {} };
  const journal = new Journal();
  return (more?: Partial<WorkflowOptions>) =>
    advanceWorkflow({
      workflow: { snapshot, agents: new Map(), stores: new Map(), close: async () => {} },
      ...{ journal, inputs: {}, blobs: memoryBlobs(), session: new ToolSession(), mode: 'eval' },
      modelFor: () => expect.unreachable(),
      ...options,
      ...more,
    });
}

test('a script gives the answers, approvals and events, on a clock that jumps', async () => {
  const steps = [
    { id: 'who', ask: 'Who?', options: ['Ada', 'Bo'] },
    { id: 'yes', approve: 'One?' },
    { id: 'no', approve: 'Two?', otherwise: 'continue' },
    { id: 'later', wait: { for: '1d 12 hours' } },
    { id: 'paid', wait: { event: 'paid' } },
  ];
  const script = scripted({ answers: ['ada '], approve: ['yes'], events: [{ name: 'paid', data: 7 }] });
  const result = { who: '{{who}}', no: '{{no}}', later: '{{later}}', paid: '{{paid}}' };
  const { value } = await bareRun({ steps, result }, { ...script, clock: jumpingClock(0) })();
  expect(value).toEqual({ who: 'Ada', no: false, later: '1970-01-02T12:00:00.000Z', paid: 7 });
});

test('a deadline stays where it was set, and an event that missed it does not count', async () => {
  const at = (now: number) => ({ clock: { now: () => now, reach: async () => false } });
  const advance = bareRun({ steps: [{ id: 'paid', wait: { event: 'paid', for: '2 days' } }] }, {});
  expect((await advance(at(0))).status).toBe('waiting');
  expect((await advance(at(DAY_MS))).status).toBe('waiting');
  const late = scripted({ events: [{ name: 'paid', time: 2 * DAY_MS + 1 }] });
  expect(await advance({ ...at(2 * DAY_MS + 2), ...late })).toMatchObject({ status: 'failed', cause: 'step' });
  // Unless a person resumes the run.
  expect((await advance({ ...at(3 * DAY_MS), ...late })).status).toBe('completed');
});

test('a check that cannot be made stops the run, and takes neither branch', async () => {
  const steps = [{ id: 'size', if: { value: '{{sum}}', over: 5 }, then: [{ id: 'ok', approve: 'Go?' }] }];
  const { error } = await bareRun({ inputs: { sum: {} }, steps }, { inputs: { sum: '1,250' } })();
  expect(error).toBe('Size: The check needs a number, and got “1,250”.');
});

test('a loop that is resumed at its limit gets as many rounds again, each with its own wait', async () => {
  const steps = [{ id: 'all', repeat: [{ id: 'n', ask: 'N?' }], until: { value: '{{n}}', is: 'e' }, limit: 2 }];
  const advance = bareRun({ steps }, scripted({ answers: [...'abcde'] }));
  expect((await advance()).error).toContain('After 2 rounds');
  expect((await advance()).error).toContain('After 4 rounds');
  expect((await advance()).output).toBe('e');
});
