import { expect } from 'vitest';
import type { HostOptions } from '#runtime/host/host.ts';
import type { Api } from '#shared/api/contract.ts';
import { isActive, type Job } from '#shared/jobs/job.ts';
import { testServer } from './scripted-model.ts';
import type { Script } from './scripted-server.ts';
import { testStudio } from './studio.ts';
import { agentFiles, bundleFiles, type Files } from './workspace.ts';

export const GUILTY = 'Always answer with a poem.';

/** Cases that pass when the answer holds "right". */
export function plainCases(topic: string, count: number, expectations: object[] = [{ contains: 'right' }]): object[] {
  return Array.from({ length: count }, (_, at) => ({
    id: `${topic}-${at}`,
    input: `${topic} ${at}`,
    expect: expectations,
  }));
}

/** The agent `assistant` with one bundle, `tax`, that has these cases and fields. */
export function oneBundle(cases: object[], fields: Record<string, unknown> = {}): Files {
  return {
    ...agentFiles('assistant', { bundles: ['tax'] }),
    ...bundleFiles('tax', { instructions: 'Know taxes.', cases, ...fields }),
  };
}

/** With `harmedModel`, one sentence on line 3 of `search` ruins the suite of `tax`. */
export function harmedWorkspace(): Files {
  return {
    ...agentFiles('assistant', { prompt: 'You help.', bundles: ['search', 'tax'] }),
    ...bundleFiles('search', {
      name: 'Search',
      instructions: `Search widely. Cite all.\n\nBe kind. ${GUILTY}\nStop early.\n`,
      cases: plainCases('search', 4),
    }),
    ...bundleFiles('tax', { name: 'Tax', instructions: 'Know taxes.', cases: plainCases('tax', 10) }),
  };
}

export const harmedModel: Script = ({ system, user }) =>
  user.startsWith('tax') && (system.includes(GUILTY) || !system.includes('Know taxes')) ? 'wrong' : 'right';

/** Asks until the job has stopped. */
export async function settled<T extends Job | undefined>(read: () => Promise<T>): Promise<T> {
  await expect
    .poll(async () => isActive((await read())?.status ?? 'running'), { interval: 20, timeout: 50_000 })
    .toBe(false);
  return read();
}

/** An engine whose default model is a scripted server. */
export async function evalStudio(files: Files | string, script: Script, options?: Partial<HostOptions>) {
  const server = await testServer(script);
  const studio = testStudio(files, options);
  server.connect(studio.host.home);
  const { evals, jobs } = studio.api;
  const finished = (id: string) => settled(() => evals.run({ id }));
  const evaluate = async (request: Partial<Parameters<Api['evals']['start']>[0]> = {}) =>
    finished((await evals.start({ agent: 'assistant', ...request })).id);
  return { ...studio, server, evals, jobs, finished, evaluate };
}
