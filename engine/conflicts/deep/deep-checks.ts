import { hashJson } from '#runtime/base/hash.ts';
import { service } from '#runtime/base/scope.ts';
import type { ChosenModel } from '#runtime/models/model.ts';
import type { DeepTarget } from '#shared/api/conflicts.ts';
import type { DeepEstimate, DeepStatus } from '#shared/conflicts/deep-check.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import { addKnown } from '#shared/runs/usage.ts';
import { DEFAULT_MODEL } from '#shared/workspace/agent.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';
import type { Studio } from '../../studio/studio.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { agentPrompts } from '../prompts.ts';
import { type Statement, statementsOf } from './opinion.ts';
import type { Reading } from './review.ts';
import { type DeepCheck, earlierCheck, latestChecks, saveCheck } from './store.ts';

/** What the estimate allows for each first-pass call: its reply, and three confirmations. */
const ALLOWANCE = { input: 3 * 600, output: 1500 };

interface Job {
  agent: string;
  model: ChosenModel;
  contentHash: string;
  modelIdentity: string;
  readings: Reading[];
  earlier?: DeepCheck;
}

function contentOf(workspace: Workspace, agent: string): Statement[][] {
  return agentPrompts(workspace, agent).map((prompt) => statementsOf(prompt).map(({ statement }) => statement));
}

async function plan(studio: Studio, target: DeepTarget): Promise<Job[]> {
  const [{ chooseReader }, { planReadings, REVIEW_WORDING }] = await Promise.all([
    import('./ask.ts'),
    import('./review.ts'),
  ]);
  const workspace = await workspaceOf(studio).load();
  const jobs: Job[] = [];
  for (const agent of new Set(target.agents ?? workspace.agents.map(({ id }) => id))) {
    const content = contentOf(workspace, agent);
    const model = await chooseReader(
      studio.host,
      target.model ?? workspace.agents.find(({ id }) => id === agent)?.model ?? DEFAULT_MODEL,
    );
    const [contentHash, modelIdentity] = [hashJson(content), hashJson([model.identity, REVIEW_WORDING])];
    const earlier = earlierCheck(studio, contentHash, modelIdentity);
    const readings = earlier ? [] : content.flatMap((statements) => planReadings(statements, model));
    jobs.push({ agent, model, contentHash, modelIdentity, readings, earlier });
  }
  return jobs;
}

function estimateOf(jobs: Job[]): DeepEstimate {
  const fresh = jobs.filter(({ earlier }) => !earlier);
  const calls = fresh.flatMap(({ model, readings }) => readings.map(({ tokens }) => ({ model, tokens })));
  const costs = calls.map(({ model, tokens }) =>
    model.costOf({ input: tokens + ALLOWANCE.input, output: ALLOWANCE.output, cached: 0, cacheWrite: 0, reasoning: 0 }),
  );
  return {
    models: [...new Set(jobs.map(({ model }) => model.ref))],
    agents: fresh.map(({ agent }) => agent),
    cachedAgents: jobs.filter(({ earlier }) => earlier).map(({ agent }) => agent),
    calls: calls.length,
    inputTokens: calls.reduce((sum, { tokens }) => sum + tokens, 0),
    cost: costs.reduce(addKnown, 0),
  };
}

export const deepChecksOf = service((studio: Studio) => {
  /** Checks that are running or have failed. Finished ones are in the database. */
  const unfinished = new Map<string, DeepStatus>();
  const hashes = new WeakMap<Workspace, Map<string, string>>();
  let current: { stop: AbortController; done: Promise<void> } | undefined;

  function report(agent: string, status?: DeepStatus): void {
    if (status) unfinished.set(agent, status);
    else unfinished.delete(agent);
    studio.host.changed('conflicts');
  }

  async function runJob(
    { agent, model, contentHash, modelIdentity, readings }: Job,
    signal: AbortSignal,
  ): Promise<void> {
    try {
      signal.throwIfAborted();
      const { review } = await import('./review.ts');
      const costs: (number | null)[] = [];
      const observer = { onUsage: (_usage: unknown, cost: number | null) => costs.push(cost) };
      const earlier = earlierCheck(studio, contentHash, modelIdentity);
      const opinions =
        earlier?.opinions ??
        (await review(readings, model, { signal, observer }, (step, done, total) =>
          report(agent, { agent, state: 'running', step, done, total }),
        ));
      const cost = costs.length < readings.length ? null : costs.reduce(addKnown, 0);
      saveCheck(studio, {
        contentHash,
        modelIdentity,
        model: model.ref,
        checkedAt: Date.now(),
        cost,
        opinions,
        ...earlier,
        agent,
      });
      report(agent);
    } catch (error) {
      report(agent, signal.aborted ? undefined : { agent, state: 'failed', error: messageOf(error) });
    }
  }

  async function cancel(): Promise<void> {
    current?.stop.abort();
    await current?.done;
  }
  studio.onClose(cancel);

  return {
    cancel,

    async estimate(target: DeepTarget): Promise<DeepEstimate> {
      return estimateOf(await plan(studio, target));
    },

    /** Resolves once the check is under way. `done` never rejects: a failure shows in `status`. */
    async start(target: DeepTarget): Promise<{ done: Promise<void> }> {
      const jobs = await plan(studio, target);
      if (current) throw new StudioError('conflict', 'A deep check is already running. Wait for it, or cancel it.');
      const stop = new AbortController();
      for (const { agent, readings } of jobs)
        report(agent, { agent, state: 'running', step: 'reading', done: 0, total: readings.length });
      const done = jobs
        .reduce((queue, job) => queue.then(() => runJob(job, stop.signal)), Promise.resolve())
        .finally(() => (current = undefined));
      current = { stop, done };
      return { done };
    },

    async status(): Promise<DeepStatus[]> {
      const workspace = await workspaceOf(studio).load();
      const known = hashes.get(workspace) ?? new Map<string, string>();
      hashes.set(workspace, known);
      const checks = new Map(latestChecks(studio).map((check) => [check.agent, check]));
      return workspace.agents.map(({ id: agent }): DeepStatus => {
        const [pending, check] = [unfinished.get(agent), checks.get(agent)];
        if (pending || !check) return pending ?? { agent, state: 'unchecked' };
        if (!known.has(agent)) known.set(agent, hashJson(contentOf(workspace, agent)));
        const { model, checkedAt, cost, opinions, contentHash } = check;
        return {
          agent,
          state: known.get(agent) === contentHash ? 'done' : 'stale',
          model,
          checkedAt,
          cost,
          found: opinions.length,
        };
      });
    },
  };
});
