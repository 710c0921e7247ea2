import type { IncomingMessage } from 'node:http';
import { z } from 'zod';
import { StudioError } from '#shared/errors.ts';
import { requireSchedulableInputs } from '#shared/schedules/inputs.ts';
import { type Schedule, scheduleCapSchema } from '#shared/schedules/schedule.ts';
import { whenSchema } from '#shared/schedules/when.ts';
import type { Host } from '../host/host.ts';
import type { ChosenModel } from '../models/model.ts';
import { capProblem } from '../models/spending.ts';
import {
  callersFollowUps,
  followUpAccess,
  followUpFrom,
  ownAgent,
  startFollowUps,
  stepAgents,
} from '../release/follow-ups.ts';
import { memoryAccess } from '../release/lasting.ts';
import type { OpenOptions, OpenRelease } from '../release/open.ts';
import type { ReleasedRuns } from '../release/runs/runs.ts';
import { addFollowUp, findSchedule } from '../state/schedules.ts';
import type { Identity } from './callers.ts';
import { badRequest, HttpError, readJson } from './http.ts';
import { errorForCaller } from './service.ts';
import { scheduledRuns } from './workflow/scheduled.ts';

export const LASTING_PATH = /^\/v1\/(memory|schedules)(?:\/([^/]+)(\/run)?)?$/;

const timing = { when: whenSchema, cap: scheduleCapSchema };
const agentSchedule = z.strictObject({ message: z.string().trim().min(1), ...timing });
const workflowSchedule = z.strictObject({ inputs: z.record(z.string(), z.unknown()).optional(), ...timing });

type Served = { opened: OpenRelease; model: ChosenModel } | ReleasedRuns;

function scheduleIn(body: unknown, served: Served): Schedule {
  const isAgent = 'model' in served;
  const { data, error } = (isAgent ? agentSchedule : workflowSchedule).safeParse(body);
  if (!data) throw badRequest(z.prettifyError(error));
  const unkept = capProblem(data.cap, isAgent ? [served.model] : [...served.models.values()]);
  if (unkept) throw badRequest(unkept);
  if (isAgent) return { ...data, agent: served.opened.release.agent };
  const { workflow } = served.opened.workflow.snapshot;
  const schedule: Schedule = { ...data, workflow: workflow.id };
  requireSchedulableInputs(workflow, schedule.inputs);
  return schedule;
}

interface LastingOptions extends Pick<OpenOptions, 'onFollowUp'> {
  maxRequestBytes: number;
  log(line: string): void;
}

const notFound = () => new HttpError(404, 'not_found', 'This token and context have nothing of that id.');
const notAllowed = (allow: string) => new HttpError(405, 'method_not_allowed', `Use ${allow} here.`, { allow });

/** Starts a release's schedules, and answers a caller's requests for them and for a user's memory. */
export function lastingEndpoint(host: Host, served: Served, options: LastingOptions) {
  const { state, release, rules } = served.opened;
  const scheduler =
    state &&
    startFollowUps(host, rules, state, {
      ...options,
      ...('model' in served
        ? { agentFor: ownAgent(served.opened, served.model) }
        : { agentFor: stepAgents(served.opened, served.models), workflow: scheduledRuns(served) }),
      explain: (ending) => errorForCaller(ending).message,
    });

  async function answer(request: IncomingMessage, path: string, { caller, context }: Identity): Promise<object> {
    if (!state || !scheduler) throw new HttpError(404, 'not_found', 'This host keeps nothing. Start it with --state.');
    const [, topic, id, run] = LASTING_PATH.exec(path) ?? [];
    const { method } = request;
    if (topic === 'memory') {
      const memory = memoryAccess(release, state, caller);
      if (method === 'GET' && !id) return { object: 'list', data: memory.list(context) };
      if (method !== 'DELETE' || run) throw notAllowed(id ? 'DELETE' : 'GET, DELETE');
      const deleted = memory.forget(context, id);
      if (id && deleted === 0) throw notFound();
      return { deleted };
    }
    const query = new URLSearchParams(request.url?.split('?')[1]);
    const origin = { caller, user: query.get('user') ?? undefined };
    const own = followUpAccess(state, origin);
    if (!id && method === 'GET') {
      // A token can send any context that is not fixed for it, so this shows it nothing new.
      const all = () =>
        callersFollowUps(state, caller)
          .filter(({ schedule }) =>
            Object.entries(context).every(([name, value]) => schedule.context?.[name] === value),
          )
          .map((kept) => followUpFrom(state, kept));
      return { object: 'list', data: query.get('all') === 'true' ? all() : own.list(context) };
    }
    if (!id) {
      if (method !== 'POST') throw notAllowed('GET, POST');
      const schedule = scheduleIn(await readJson(request, options.maxRequestBytes), served);
      return followUpFrom(state, addFollowUp(state, { ...schedule, context }, { ...origin, isDirect: true }));
    }
    if (method !== (run ? 'POST' : 'DELETE')) throw notAllowed(run ? 'POST' : 'DELETE');
    const kept = own.list(context).some((each) => each.id === id) && findSchedule(state, id);
    if (!kept) throw notFound();
    if (!run) return { deleted: Number(own.cancel(context, id)) };
    scheduler.runNow(kept);
    return followUpFrom(state, kept);
  }

  return (...request: Parameters<typeof answer>) =>
    answer(...request).catch((error: unknown) => {
      throw error instanceof StudioError && error.kind !== 'unavailable' ? badRequest(error.message) : error;
    });
}
