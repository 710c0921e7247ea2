import type { RecordsPatch } from '#shared/records/records.ts';
import type { FailureCause, RunEvent, RunStatus } from '#shared/runs/events.ts';
import type { SimulatedUser } from '#shared/workspace/simulated-user.ts';
import type { Variant } from '../harness/variant.ts';
import type { ChosenModel } from '../models/model.ts';
import { RunRecords } from '../tools/records/run-records.ts';
import { Sandbox } from '../tools/sandbox/sandbox.ts';
import { ToolSession } from '../tools/session.ts';
import { Journal } from './journal.ts';
import type { Run, StandIn } from './run.ts';
import { advance } from './runner.ts';
import { advanceWithUser } from './simulated-user.ts';
import { type CaseClock, clockStart } from '#shared/schedules/case-clock.ts';
import type { CaseMemory } from '#shared/tools/kinds/memory.ts';
import { readDuration } from '#shared/workflows/times.ts';
import { jumpingClock } from '../base/clock.ts';

export interface TrialInput {
  variant: Variant;
  model: ChosenModel;
  /** The user's messages. Each is sent once the one before is answered. */
  turns: readonly string[];
  /** In place of `turns`: a person, and the model that plays them. */
  simulated?: { user: SimulatedUser; model: ChosenModel };
  /** Replies to the agent's questions, in order. Further questions go unanswered. */
  answers?: readonly string[];
  /** The author's names of tools whose calls are approved. Every other approval is declined. */
  approve?: readonly string[];
  context?: Run['context'];
  /** Merged into the stores before the first message. */
  records?: RecordsPatch;
  /** All that the agent remembers of the user. */
  memory?: CaseMemory;
  clock?: CaseClock;
  signal?: AbortSignal;
  onEvent?(event: RunEvent): void;
}

export interface TrialResult {
  events: RunEvent[];
  /** Never `waiting`. */
  status: RunStatus;
  /** The answer to the last turn. */
  output: string;
  cause?: FailureCause;
  error?: string;
  /** The sandbox at the end: paths to hashes among the variant's blobs. */
  files: Record<string, string>;
  /** A tool read a service outside, so the same trial could end otherwise another time. */
  hasReadLive: boolean;
}

/** One case on one variant, in a fresh sandbox and with no outside effects. A failure is a result, not an exception. */
export async function runTrial(input: TrialInput): Promise<TrialResult> {
  const { variant, model, signal, context, simulated, approve = [] } = input;
  const journal = new Journal([], input.onEvent?.bind(input));
  const sandbox = new Sandbox(variant.blobs, variant.seed);
  const records = new RunRecords(variant.stores).merge(input.records);
  const session = new ToolSession();
  const { today } = variant.settings;
  session.clock = jumpingClock(
    clockStart(input.clock) ?? (typeof today === 'string' ? Date.parse(`${today}T09:00Z`) : Date.now()),
  );
  if (input.memory) (await import('./trial-time.ts')).seedMemory(session, input.memory);
  const answers = [...(input.answers ?? [])];
  const standIn: StandIn = { approve: ({ tool }) => approve.includes(tool), answer: () => answers.shift() };
  let ending: Omit<TrialResult, 'events' | 'files' | 'hasReadLive'> = { status: 'completed', output: '' };
  const options = {
    variant,
    model,
    journal,
    sandbox,
    records,
    session,
    standIn,
    context,
    signal,
    mode: 'eval',
    record: false,
  } as const;
  const passTime = async (isNow: (turn: number) => boolean) => {
    for (const { by, after_turn = Infinity } of input.clock?.advance ?? []) {
      if (!isNow(after_turn) || ending.status !== 'completed') continue;
      ending =
        (await (await import('./trial-time.ts')).letTimePass(options, readDuration(by), () => options)) ?? ending;
    }
  };
  for (const [at, text] of input.turns.entries()) {
    journal.append(null, { type: 'message', role: 'user', text });
    ending = await advance(options);
    await passTime((turn) => turn === at + 1);
    if (ending.status !== 'completed') break;
  }
  if (simulated) {
    journal.append(null, { type: 'simulation', user: simulated.user });
    ending = await advanceWithUser(options, async () => simulated.model);
  }
  await passTime((turn) => turn > input.turns.length);
  await session.close();
  const { status, output, cause, error } = ending;
  const { hasReadLive } = session;
  return { events: journal.events, status, output, cause, error, files: sandbox.snapshot().files, hasReadLive };
}
