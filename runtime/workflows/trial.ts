import { StudioError } from '#shared/errors.ts';
import { filesAfter } from '#shared/runs/files.ts';
import { clockStart } from '#shared/schedules/case-clock.ts';
import type { Schedule } from '#shared/schedules/schedule.ts';
import { jsonOrText } from '#shared/tools/exact-json.ts';
import { readDuration } from '#shared/workflows/times.ts';
import { waitsIn } from '#shared/workflows/waits.ts';
import type { Case } from '#shared/workspace/suite.ts';
import { jumpingClock } from '../base/clock.ts';
import { Journal } from '../run/journal.ts';
import type { TrialInput, TrialResult } from '../run/trial.ts';
import { letTimePass, seedMemory } from '../run/trial-time.ts';
import { ToolSession } from '../tools/session.ts';
import { advanceWorkflow, recordsAfter, type WorkflowEnding } from './advance.ts';
import { attach } from './attach.ts';
import { followUpAgents } from './follow-up-agents.ts';
import { standInAt, type WorkflowOptions, type WorkflowStandIn } from './options.ts';
import { scripted } from './respond.ts';

export type WorkflowTrial = Pick<WorkflowOptions, 'workflow' | 'blobs' | 'modelFor' | 'meter' | 'changesFor'> &
  Pick<TrialInput, 'signal' | 'onEvent'>;

/** Time passes after the run. The follow-ups of its agents find the records as it left them. */
async function runFollowUps({ clock }: Case, options: WorkflowOptions & { standIn: WorkflowStandIn }) {
  const { journal, session, mode, context, signal, standIn } = options;
  const records = recordsAfter(options);
  const runFor = (schedule: Schedule) => {
    const found = followUpAgents(options).find(({ config }) => config.agent === schedule.agent);
    if (!found) throw new StudioError('not-found', `No step runs “${schedule.agent}”, whose follow-up is due.`);
    const { step, variant } = found;
    const own = { variant, model: options.modelFor(step), standIn: standInAt(step, standIn) };
    return { ...own, journal, session, mode, context, signal, records, record: false };
  };
  let ending: WorkflowEnding | undefined;
  for (const { by } of clock?.advance ?? []) {
    ending = (await letTimePass(options, readDuration(by), runFor)) ?? ending;
    if (ending && ending.status !== 'completed') break;
  }
  return ending;
}

/** One case on one variant of a workflow, with no outside effects. A wait for a time takes none. */
export async function runWorkflowTrial(testCase: Case, trial: WorkflowTrial): Promise<TrialResult> {
  const { inputs = {}, files = [], context, records } = testCase;
  const journal = new Journal([], trial.onEvent?.bind(trial));
  const session = new ToolSession();
  session.clock = jumpingClock(clockStart(testCase.clock));
  if (testCase.memory) seedMemory(session, testCase.memory);
  const options = {
    ...trial,
    // A form keeps JSON as it was typed.
    ...scripted({
      ...testCase,
      events: testCase.events?.map(({ name, data }) => ({
        name,
        data: typeof data === 'string' ? jsonOrText(data) : data,
      })),
    }),
    ...{ journal, session, inputs, context, records },
    attachments: files.map(({ name, text }) => attach(trial.blobs, name, text)),
    clock: session.clock,
    mode: 'eval',
  } satisfies WorkflowOptions;
  let ending: WorkflowEnding;
  try {
    ending = await advanceWorkflow(options);
    if (ending.status === 'completed' && testCase.clock?.advance)
      ending = (await runFollowUps(testCase, options)) ?? ending;
  } finally {
    await session.close();
  }
  if (ending.status === 'waiting') {
    const [wait] = waitsIn(journal.events);
    const event = wait?.kind === 'pause' ? wait.request.event : undefined;
    const error = `${wait?.step.title}: It waits for ${event ? `the event “${event}”` : 'a reply'}, which the case does not give.`;
    ending = journal.append(null, { type: 'completion', status: 'failed', output: '', cause: 'step', error });
  }
  const { events } = journal;
  return { ...ending, events, files: Object.fromEntries(filesAfter(events)), hasReadLive: session.hasReadLive };
}
