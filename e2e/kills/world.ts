import { EventEmitter } from 'node:events';
import { createRouterClient } from '@orpc/server';
import { router } from '#engine/api/router.ts';
import { Session } from '#engine/studio/session.ts';
import { Host } from '#runtime/host/host.ts';
import type { Api } from '#shared/api/contract.ts';
import { startLocalServer } from '#testing/local-server.ts';
import { startScriptedServer } from '#testing/scripted-server.ts';
import { agentFiles, bundleFiles, writeWorkspace } from '#testing/workspace.ts';
import type { StudioDriver } from '../support/fixture.ts';

export const CASES = 40;
/** Saved together, in one edit. */
export const TWINS = ['left', 'right'];

/** Long enough that a write cut short would show. */
export function textOf(version: number): string {
  return `Version ${version}.\n${`${version} `.repeat(5000)}end\n`;
}

export type Moment = 'save' | 'approval' | 'call' | 'trial';

function workspaceFiles(postOffice: string) {
  const cases = Array.from({ length: CASES }, (_, n) => ({
    id: `c${n}`,
    input: `Case ${n}`,
    expect: [{ contains: 'Done' }],
  }));
  const input = { type: 'object', properties: { letter: { type: 'string' } } };
  return {
    ...agentFiles('sender', { bundles: ['post'] }),
    ...bundleFiles('post', { tools: [{ name: 'post', kind: 'http', method: 'POST', url: postOffice, input }] }),
    ...agentFiles('pupil', { bundles: ['quiz'] }),
    ...bundleFiles('quiz', { cases }),
    ...Object.assign({}, ...TWINS.map((id) => bundleFiles(id, { instructions: textOf(0) }))),
  };
}

/** What outlives a kill: the workspace, the model, a service with an outside effect, and what the user was told. */
export async function createWorld(studio: StudioDriver) {
  const moments = new EventEmitter<Record<Moment, []>>();
  const postOffice = await startLocalServer(() => ({ heard: moments.emit('call') }));
  const model = await startScriptedServer(({ user, tools, toolResults }) => {
    if (user.startsWith('Case')) moments.emit('trial');
    const mustPost = tools.includes('post') && toolResults.length === 0;
    return mustPost ? { calls: [{ name: 'post', arguments: { letter: user } }] } : { text: 'Done.', delay: 20 };
  });
  model.connect(studio.home);
  writeWorkspace(studio.root, workspaceFiles(postOffice.url));

  /** An engine in this process, as the next start would be. */
  async function reopen(use: (api: Api) => Promise<unknown>): Promise<void> {
    const host = new Host({ kind: 'cli', env: studio.env });
    const session = new Session(host, studio.root);
    await use(createRouterClient(router, { context: { session } })).finally(() => host.close());
  }
  await reopen(async ({ tools }) => tools.grant({ keys: (await tools.consents()).map(({ key }) => key) }));

  return {
    studio,
    moments,
    reopen,
    letters: () => postOffice.requests.map(({ body }) => body),
    trialsAsked: () => model.requests.filter(({ user }) => user.startsWith('Case')).length,
    acknowledged: {
      version: 0,
      importedCases: [] as string[],
      approvals: [] as { id: string; approval: string }[],
      /** By run. */
      trials: new Map<string, number>(),
    },
    close: () => Promise.all([model.close(), postOffice.close()]),
  };
}

export type World = Awaited<ReturnType<typeof createWorld>>;
