import { statSync } from 'node:fs';
import { join } from 'node:path';
import { unlessAbsent } from '#runtime/base/disk.ts';
import { service } from '#runtime/base/scope.ts';
import type { Studio } from '../studio/studio.ts';
import { workspaceOf } from '../workspace/workspace.ts';

/** Makes a reader that works a value out of a workspace file once for each version of it. Null if there is no file. */
export function cachedFile<T>(
  derive: (bytes: Buffer, path: string) => T,
): (studio: Studio, path: string) => Promise<T | null> {
  const cacheOf = service((_studio: Studio) => new Map<string, { stamp: string; value: T }>());
  return async (studio, path) => {
    const stats = unlessAbsent(() => statSync(join(studio.root, path), { bigint: true }));
    if (!stats) return null;
    const stamp = [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join();
    const known = cacheOf(studio).get(path);
    if (known?.stamp === stamp) return known.value;
    const value = derive(await workspaceOf(studio).data.read(path), path);
    cacheOf(studio).set(path, { stamp, value });
    return value;
  };
}
