import type { FileChange, RunEvent } from './events.ts';

/** Sandbox paths to blob hashes. */
export type FileHashes = ReadonlyMap<string, string>;

export function changesOf(event: RunEvent): FileChange[] {
  return (event.type === 'files' || event.type === 'tool-result' ? event.changes : undefined) ?? [];
}

/** A thread's sandbox after these events. */
export function filesAfter(events: readonly RunEvent[]): Map<string, string> {
  const files = new Map<string, string>();
  for (const { path, after } of events.flatMap(changesOf)) {
    if (after === null) files.delete(path);
    else files.set(path, after);
  }
  return files;
}

export function changesBetween(before: FileHashes, after: FileHashes): FileChange[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((path) => ({ path, before: before.get(path) ?? null, after: after.get(path) ?? null }))
    .filter((change) => change.before !== change.after);
}
