import { setMaxListeners } from 'node:events';
import { messageOf } from '#shared/errors.ts';
import type { PortableAgent } from '#shared/exchange/portable-agent.ts';
import { canonicalJson } from '#shared/json.ts';
import type { EventOf } from '#shared/runs/events.ts';
import { type Firing, type Origin, type Outcome, scheduledMessage } from '#shared/schedules/schedule.ts';
import { describeRepeat } from '#shared/schedules/when.ts';
import { blobsOver } from '../base/blobs.ts';
import type { Variant } from '../harness/variant.ts';
import type { Host } from '../host/host.ts';
import type { ChosenModel } from '../models/model.ts';
import { scheduleMeter } from '../models/spending.ts';
import { Journal } from '../run/journal.ts';
import type { StandIn } from '../run/run.ts';
import { advance } from '../run/runner.ts';
import { INTERRUPTED, Scheduler, type SchedulerWork, TICK_MS } from '../state/scheduler.ts';
import { type KeptSchedule, latestFirings, removeSchedule, selectSchedules } from '../state/schedules.ts';
import type { State } from '../state/state.ts';
import { plainContext } from '../tools/lasting/follow-up.ts';
import { Sandbox } from '../tools/sandbox/sandbox.ts';
import { ToolSession } from '../tools/session.ts';
import { followUpAgents } from '../workflows/follow-up-agents.ts';
import type { FollowUp, FollowUpAccess, FollowUpListener, FollowUpRun, UserContext } from './lasting-types.ts';
import { toolsOfKind } from './lasting.ts';
import type { OpenRelease, OpenWorkflow } from './open.ts';

/** Approving a follow-up approves none of the calls that it will make. */
const NOBODY: StandIn = { approve: () => false, answer: () => undefined };

export interface FollowUpOptions {
  /** Who runs a follow-up that this agent scheduled. */
  agentFor(agent: string): { variant: Variant; model: ChosenModel } | undefined;
  /** For schedules of a workflow. */
  workflow?: Pick<SchedulerWork, 'run' | 'follow'>;
  onFollowUp?: FollowUpListener;
  /** Why a run failed, in words that its user may read. */
  explain(ending: EventOf<'completion'>): string;
  log(line: string): void;
}

const runFrom = ({ due, ...outcome }: Firing): FollowUpRun => ({ due: new Date(due).toISOString(), ...outcome });

/** What would stop a follow-up when nobody is there stops the load instead. */
function requireCapsKept(release: Pick<PortableAgent, 'config'>, model: ChosenModel): void {
  for (const { cap } of toolsOfKind(release, 'schedule')) if (cap) scheduleMeter(cap, [model]);
}

export function ownAgent({ release, variant }: OpenRelease, model: ChosenModel): FollowUpOptions['agentFor'] {
  requireCapsKept(release, model);
  return () => ({ variant, model });
}

export function stepAgents(
  opened: OpenWorkflow,
  models: ReadonlyMap<string, ChosenModel>,
): FollowUpOptions['agentFor'] {
  const able = followUpAgents(opened).flatMap(({ step, config, variant }) => {
    const model = models.get(step);
    if (!model) return [];
    requireCapsKept({ config }, model);
    return { agent: config.agent, variant, model };
  });
  return (agent) => able.find((each) => each.agent === agent);
}

export function followUpFrom(state: State, { id, schedule, origin, next }: KeptSchedule): FollowUp {
  return {
    id,
    task: schedule.message ?? '',
    inputs: schedule.workflow ? (schedule.inputs ?? {}) : undefined,
    context: schedule.context ?? {},
    caller: origin?.caller,
    user: origin?.user,
    repeats: describeRepeat(schedule.when),
    timeZone: schedule.when.zone,
    next: next === null ? null : new Date(next).toISOString(),
    runs: latestFirings(state, id).map(runFrom),
  };
}

export function callersFollowUps(state: State, caller = ''): KeptSchedule[] {
  return selectSchedules(state, `place = ? AND coalesce(origin ->> 'caller', '') = ?`, state.options.place(), caller);
}

export function followUpAccess(state: State | undefined, { caller, user }: Origin = {}): FollowUpAccess {
  const list = (context: UserContext) => {
    if (!state) return [];
    const wanted = canonicalJson(plainContext(context));
    return callersFollowUps(state, caller)
      .filter(({ origin, schedule }) => origin?.user === user && canonicalJson(schedule.context ?? {}) === wanted)
      .map((kept) => followUpFrom(state, kept));
  };
  return {
    list,
    cancel(context, id) {
      const isOwn = list(context).some((followUp) => followUp.id === id);
      if (state && isOwn) removeSchedule(state, id);
      return isOwn;
    },
  };
}

/** Runs a release's follow-ups until the host closes. Each is a new conversation, with the context of the one that made it. */
export function startFollowUps(
  host: Host,
  rules: OpenRelease['rules'],
  state: State,
  options: FollowUpOptions,
): Scheduler {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  /** A workflow's run outlasts the process, and the next one follows it. */
  const untilClosing = (outcome: Promise<Outcome>) =>
    new Promise<Outcome>((resolve, reject) => {
      const leave = () => resolve({ status: 'running' });
      closing.signal.addEventListener('abort', leave);
      void outcome.then(resolve, reject).finally(() => closing.signal.removeEventListener('abort', leave));
    });
  const scheduler = new Scheduler(state, {
    follow: options.workflow?.follow,
    async run(kept, started) {
      const { id, schedule, origin } = kept;
      if (schedule.workflow && options.workflow) return untilClosing(options.workflow.run(kept, started));
      const agent = schedule.agent && options.agentFor(schedule.agent);
      if (!agent) return { status: 'failed', text: 'The release that is loaded here cannot run it.' };
      const { variant } = agent;
      const model = scheduleMeter(schedule.cap, [agent.model]).watch(agent.model);
      const [journal, blobs] = [new Journal(), blobsOver(variant.blobs)];
      const session = new ToolSession({ caller: origin?.caller, user: origin?.user, schedule: id });
      journal.append(null, { type: 'message', role: 'user', text: scheduledMessage(schedule, !origin?.isDirect) });
      const ending = await advance({
        ...rules,
        variant,
        model,
        journal,
        blobs,
        session,
        sandbox: new Sandbox(blobs, variant.seed),
        standIn: NOBODY,
        context: schedule.context,
        signal: closing.signal,
      }).finally(() => session.close());
      if (ending.status === 'completed') return { status: 'completed', text: ending.output };
      if (ending.status === 'cancelled') return { status: 'interrupted', text: INTERRUPTED };
      options.log(`${id} failed (${ending.cause}). ${ending.error}`);
      return { status: 'failed', text: options.explain(ending) };
    },
    onOutcome(kept, firing) {
      if (firing.status === 'missed') options.log(`${kept.id} was missed. ${firing.text}`);
      const [now] = selectSchedules(state, 'id = ?', kept.id);
      return now && options.onFollowUp?.(followUpFrom(state, now), runFrom(firing));
    },
    onError: (error) => options.log(`A follow-up could not be run or delivered. ${messageOf(error)}`),
  });
  const timer = setInterval(() => scheduler.tick(), TICK_MS).unref();
  host.onClose(() => {
    clearInterval(timer);
    closing.abort();
    return scheduler.idle();
  });
  scheduler.tick();
  return scheduler;
}
