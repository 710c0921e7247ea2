import { realpathSync } from 'node:fs';
import { hashJson } from '#runtime/base/hash.ts';
import type { Host } from '#runtime/host/host.ts';
import { installationOf } from '#runtime/host/installation.ts';

/** A copy is in another folder or with another user, so nothing that it brings along is switched on. */
export function workspacePlace(host: Host, root: string): string {
  return hashJson([installationOf(host), realpathSync(root)]);
}
