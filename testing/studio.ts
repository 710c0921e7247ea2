import { rmSync } from 'node:fs';
import { createRouterClient } from '@orpc/server';
import { onTestFinished } from 'vitest';
import { router } from '#engine/api/router.ts';
import { Session } from '#engine/studio/session.ts';
import { Host, type HostOptions } from '#runtime/host/host.ts';
import type { Api } from '#shared/api/contract.ts';
import { type Files, makeTempFolder, writeWorkspace } from './workspace.ts';

/** A folder that goes when the test ends. */
export function tempFolder(): string {
  const folder = makeTempFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function tempWorkspace(files: Files = {}): string {
  const root = tempFolder();
  writeWorkspace(root, files);
  return root;
}

/** An engine with settings of its own, on a new workspace or, given a folder, on that one. */
export function testStudio(workspace: Files | string = {}, options: Partial<HostOptions> = {}) {
  const root = typeof workspace === 'string' ? workspace : tempWorkspace(workspace);
  const host = new Host({
    kind: 'cli',
    ...options,
    env: { PATH: process.env.PATH, BUNDLE_STUDIO_HOME: tempFolder(), ...options.env },
  });
  const session = new Session(host, root);
  onTestFinished(() => host.close());
  const api: Api = createRouterClient(router, { context: { session } });
  return { root, host, session, studio: session.studio, api };
}
