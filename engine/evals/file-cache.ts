import { statSync } from 'node:fs';
import { join } from 'node:path';
import { unlessAbsent } from '#runtime/base/disk.ts';
import { recent } from '#runtime/base/recent.ts';
import { service } from '#runtime/base/scope.ts';
import { LIMITS } from '#shared/exchange/limits.ts';
import type { Studio } from '../studio/studio.ts';
import { workspaceOf } from '../workspace/workspace.ts';

/** Makes a reader that works a value out of a workspace file once for each version of it. Null if there is no file. */
export function cachedFile<T>(
  derive: (bytes: Buffer, path: string) => T,
): (studio: Studio, path: string) => Promise<T | null> {
  const cacheOf = service((_studio: Studio) => recent<T>(LIMITS.files));
  return async (studio, path) => {
    const stats = unlessAbsent(() => statSync(join(studio.root, path), { bigint: true }));
    if (!stats) return null;
    const version = [path, stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join();
    return cacheOf(studio)(version, async () => derive(await workspaceOf(studio).data.read(path), path));
  };
}
