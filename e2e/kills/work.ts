import { setTimeout as sleep } from 'node:timers/promises';
import type { Api } from '#shared/api/contract.ts';
import { isActive } from '#shared/jobs/job.ts';
import { pendingOf } from '#shared/runs/pending.ts';
import { textOf, TWINS, type World } from './world.ts';

const POLL_MS = 20;

export async function untilSettled(api: Api, id: string): Promise<string> {
  for (;;) {
    const { status } = await api.threads.get({ id });
    if (status !== 'running') return status;
    await sleep(POLL_MS);
  }
}

export async function keepSaving(api: Api, { acknowledged, moments }: World): Promise<never> {
  for (let version = 1; ; version++) {
    const value = textOf(version);
    const edits = TWINS.map(
      (id) => ({ op: 'set', target: { kind: 'bundle', id }, field: 'instructions', value }) as const,
    );
    const saving = api.workspace.edit({ label: 'Edit', edits });
    moments.emit('save');
    await saving;
    acknowledged.version = version;
  }
}

export async function keepApproving(api: Api, { acknowledged, moments }: World): Promise<never> {
  const { id } = await api.threads.create({ agent: 'sender', options: { live: true } });
  for (let letter = 1; ; letter++) {
    await api.threads.send({ id, text: `Letter ${letter}` });
    await untilSettled(api, id);
    const approval = pendingOf(await api.threads.events({ id }))[0].request.id;
    const deciding = api.threads.decide({ id, approval, approved: true });
    moments.emit('approval');
    await deciding;
    acknowledged.approvals.push({ id, approval });
    await untilSettled(api, id);
  }
}

/** Notes how many trials the studio reports as finished. Gives whether a run is going on. */
export async function noteTrials(api: Api, { acknowledged }: World): Promise<boolean> {
  const runs = await api.evals.runs({ agent: 'pupil' });
  for (const { id, progress } of runs) acknowledged.trials.set(id, progress.done);
  await sleep(POLL_MS);
  return runs.some(({ status }) => isActive(status));
}

export async function keepEvaluating(api: Api, world: World): Promise<never> {
  for (;;) {
    await api.evals.start({ agent: 'pupil', plan: 'baseline', trials: 1, concurrency: 4, fresh: true });
    while (await noteTrials(api, world));
  }
}
