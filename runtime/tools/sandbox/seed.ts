import { StudioError } from '#shared/errors.ts';

/** Files by sandbox path. Shared by every sandbox that starts from it, and never changed. */
export type Seed = ReadonlyMap<string, Buffer>;

/** The one file area of a run, from the seeds of all its bundles. */
export function mergeSeeds(parts: { bundle: string; seed?: Seed }[]): Seed {
  const merged = new Map<string, Buffer>();
  const owners = new Map<string, string>();
  const clash = (path: string, bundle: string | undefined) =>
    new StudioError(
      'invalid',
      `The bundles “${owners.get(path)}” and “${bundle}” both put something at ${path}. Give one of them a different mount.`,
    );
  for (const { bundle, seed } of parts) {
    for (const [path, content] of seed ?? []) {
      // An agent and its sub-agent may both use a bundle: that is one file, not two.
      if (owners.has(path) && !(owners.get(path) === bundle && merged.get(path)?.equals(content))) {
        throw clash(path, bundle);
      }
      merged.set(path, content);
      owners.set(path, bundle);
    }
  }
  for (const [path, bundle] of owners) {
    for (const { index } of path.matchAll(/\//g)) {
      if (merged.has(path.slice(0, index))) throw clash(path.slice(0, index), bundle);
    }
  }
  return merged;
}
