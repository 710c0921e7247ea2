import type { EventOf } from '#shared/runs/events.ts';
import { type Schedule, scheduledMessage } from '#shared/schedules/schedule.ts';
import type { CaseMemory } from '#shared/tools/kinds/memory.ts';
import type { Refuse } from '../models/meter.ts';
import type { Payer } from '../models/model.ts';
import { capProblem, scheduleMeter } from '../models/spending.ts';
import { saveMemory } from '../state/memories.ts';
import { keepSchedule, selectSchedules } from '../state/schedules.ts';
import { privateState, TRIAL_OWNER } from '../tools/lasting/keeping.ts';
import { Sandbox } from '../tools/sandbox/sandbox.ts';
import type { ToolSession } from '../tools/session.ts';
import { Journal } from './journal.ts';
import { RunFailure } from './budget.ts';
import { advance, type RunOptions } from './runner.ts';

/** A daily follow-up and a year's advance must not cost 365 runs. */
const MOST_FOLLOW_UP_RUNS = 10;

export function seedMemory(session: ToolSession, memory: CaseMemory): void {
  const state = privateState(session);
  for (const entry of memory) {
    const { text, date } = typeof entry === 'string' ? { text: entry, date: undefined } : entry;
    if (text.trim()) saveMemory(state, TRIAL_OWNER, text.trim(), {}, date ? Date.parse(date) : state.clock.now());
  }
}

/** It fails the trial. The cause `cap` would pause the eval, whose own cap is another. */
const overBudget: Refuse = (amount, unit) =>
  new RunFailure(unit === 'cost' ? 'cost-budget' : 'token-budget', `The follow-up stopped at its cap of ${amount}.`);

/** The trial that a follow-up joins, with the agent that runs it. */
type FollowUpSetting = Omit<RunOptions, 'sandbox'>;

/** As in production, it sees nothing of the conversation and has a file area of its own. Its events join the trial's. */
async function runFollowUp(options: FollowUpSetting, schedule: Schedule): Promise<EventOf<'completion'>> {
  const { journal, variant } = options;
  const own = new Journal(journal.events.slice(-1), (event) => journal.append(event.parent, event, event.time));
  own.append(null, { type: 'message', role: 'user', text: scheduledMessage(schedule, true) });
  const error = capProblem(schedule.cap, [options.model]);
  if (error) return own.append(null, { type: 'completion', status: 'failed', output: '', cause: 'setup', error });
  const meter = scheduleMeter(schedule.cap, [options.model], undefined, overBudget);
  const pay: Payer['pay'] = (expected, call) =>
    meter.pay(expected, () => options.model.meter?.pay(expected, call) ?? call());
  const model = { ...meter.watch(options.model), meter: { pay } };
  return advance({ ...options, model, journal: own, sandbox: new Sandbox(variant.blobs, variant.seed) });
}

/** Moves a trial's clock on, and runs each follow-up that falls due on the way. Gives the ending of the last. */
export async function letTimePass(
  { session, signal = new AbortController().signal }: Pick<RunOptions, 'session' | 'signal'>,
  ms: number,
  runFor: (schedule: Schedule) => FollowUpSetting,
): Promise<EventOf<'completion'> | undefined> {
  const state = privateState(session);
  const end = state.clock.now() + ms;
  let ending: EventOf<'completion'> | undefined;
  for (let runs = 0; runs < MOST_FOLLOW_UP_RUNS && (!ending || ending.status === 'completed'); runs++) {
    const [due] = selectSchedules(state, 'next <= ?', end).sort((a, b) => (a.next ?? 0) - (b.next ?? 0));
    if (!due) break;
    await state.clock.reach(due.next ?? end, signal);
    keepSchedule(state, due.id, due.schedule, true);
    ending = await runFollowUp(runFor(due.schedule), due.schedule);
  }
  await state.clock.reach(end, signal);
  return ending;
}
