import { hashJson } from '#runtime/base/hash.ts';
import { askJson, chooseRealModel } from '#runtime/models/ask-json.ts';
import { plainUsage } from '#runtime/models/meter.ts';
import type { ChosenModel } from '#runtime/models/model.ts';
import type { DeepTarget } from '#shared/api/conflicts.ts';
import type { DeepEstimate } from '#shared/conflicts/deep-check.ts';
import { StudioError } from '#shared/errors.ts';
import { isActive } from '#shared/jobs/job.ts';
import { addKnown } from '#shared/runs/usage.ts';
import { DEFAULT_MODEL } from '#shared/workspace/agent.ts';
import type { RunningJob } from '../../jobs/control.ts';
import { frozenModel, thaw } from '../../jobs/frozen-model.ts';
import { JobRun, type Work } from '../../jobs/run.ts';
import { resumeWith, type Resumption, startJob } from '../../jobs/start.ts';
import { jobStore } from '../../jobs/store.ts';
import { Studio } from '../../studio/studio.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { planReadings, type Reading, review, REVIEW_WORDING } from './review.ts';
import { contentOf, type DeepJobs, latestDeepJob, type PlannedCheck } from './status.ts';
import { type DeepCheck, earlierCheck, saveCheck } from './store.ts';

/** What the estimate allows for each first-pass call: its reply, and three confirmations. */
const ALLOWANCE = { input: 3 * 600, output: 1500 };

async function plan(studio: Studio, target: DeepTarget): Promise<{ check: PlannedCheck; model: ChosenModel }[]> {
  const workspace = await workspaceOf(studio).load();
  const planned = [];
  for (const agent of new Set(target.agents ?? workspace.agents.map(({ id }) => id))) {
    const ref = target.model ?? workspace.agents.find(({ id }) => id === agent)?.model ?? DEFAULT_MODEL;
    const model = await chooseRealModel(studio.host, ref);
    planned.push({ check: { agent, content: contentOf(workspace, agent), model: frozenModel(model) }, model });
  }
  return planned;
}

function keysOf({ content, model }: PlannedCheck): Pick<DeepCheck, 'contentHash' | 'modelIdentity'> {
  return { contentHash: hashJson(content), modelIdentity: hashJson([model.identity, REVIEW_WORDING]) };
}

function earlierOf(studio: Studio, check: PlannedCheck): DeepCheck | undefined {
  const { contentHash, modelIdentity } = keysOf(check);
  return earlierCheck(studio, contentHash, modelIdentity);
}

function readingsOf({ content }: PlannedCheck, model: ChosenModel): Reading[] {
  return content.flatMap((statements) => planReadings(statements, model));
}

export async function estimateDeepCheck(studio: Studio, target: DeepTarget): Promise<DeepEstimate> {
  const planned = await plan(studio, target);
  const fresh = planned.filter(({ check }) => !earlierOf(studio, check));
  const calls = fresh.flatMap(({ check, model }) => readingsOf(check, model).map(({ tokens }) => ({ model, tokens })));
  return {
    models: [...new Set(planned.map(({ model }) => model.ref))],
    agents: fresh.map(({ check }) => check.agent),
    cachedAgents: planned.filter((each) => !fresh.includes(each)).map(({ check }) => check.agent),
    calls: calls.length,
    inputTokens: calls.reduce((sum, { tokens }) => sum + tokens, 0),
    cost: calls
      .map(({ model, tokens }) => model.costOf(plainUsage(tokens + ALLOWANCE.input, ALLOWANCE.output)))
      .reduce(addKnown, 0),
  };
}

async function checkAgent(studio: Studio, run: JobRun, check: PlannedCheck, chosen: ChosenModel): Promise<void> {
  const { agent } = check;
  const earlier = earlierOf(studio, check);
  if (earlier) return saveCheck(studio, { ...earlier, agent });
  const model = run.meter.watch(chosen);
  const costBefore = await run.once(`cost before ${agent}`, async () => run.state.usage.cost);
  const opinions = await review(readingsOf(check, model), {
    ask: (schema, question) =>
      run.once(hashJson([model.identity, question.system, question.user]), () => askJson(schema, model, question)),
    stage: (name, items, work) => run.stage(name, items, 1, work),
  });
  const cost = addKnown(run.state.usage.cost, costBefore && -costBefore);
  saveCheck(studio, { ...keysOf(check), agent, model: model.ref, checkedAt: Date.now(), cost, opinions });
}

function workFor(studio: Studio, planned: { check: PlannedCheck; model: ChosenModel }[]): Work {
  const finished: string[] = [];
  return {
    topics: ['conflicts'],
    models: planned.map(({ model }) => model),
    async perform(run) {
      for (const { check, model } of planned) {
        await checkAgent(studio, run, check, model);
        finished.push(check.agent);
      }
    },
    result: () => ({ finished }),
  };
}

export async function startDeepCheck(studio: Studio, target: DeepTarget): Promise<RunningJob> {
  const planned = await plan(studio, target);
  const checks = planned.map(({ check }) => check);
  const purpose = hashJson(checks);
  const running = latestDeepJob(studio);
  if (
    running &&
    isActive(running.job.status) &&
    hashJson(jobStore<DeepJobs>(studio).spec(running.job.id).checks) !== purpose
  )
    throw new StudioError('conflict', 'A deep check is already running. Wait for it, or cancel it.');
  const about = { agents: checks.map(({ agent }) => agent) };
  const job = { kind: 'deep-check', agent: '', about, spec: { checks }, cap: target.cap, purpose } as const;
  return startJob(studio, job, workFor(studio, planned));
}

export function resumeDeepCheck(studio: Studio, id: string, resumption: Resumption): Promise<RunningJob> {
  return resumeWith(studio, id, resumption, async () => {
    const { checks } = jobStore<DeepJobs>(studio).spec(id);
    return workFor(
      studio,
      await Promise.all(checks.map(async (check) => ({ check, model: await thaw(studio, check.model) }))),
    );
  });
}
