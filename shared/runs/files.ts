import type { FileChange, RunEvent } from './events.ts';

export function changesOf(event: RunEvent): FileChange[] {
  return (event.type === 'files' || event.type === 'tool-result' ? event.changes : undefined) ?? [];
}

export interface SandboxFile {
  path: string;
  hash: string;
  /** Who gave it its present content. */
  by: 'bundle' | 'user' | 'agent';
}

/** A thread's sandbox after these events, sorted by path. */
export function sandboxFiles(events: readonly RunEvent[]): SandboxFile[] {
  const files = new Map<string, SandboxFile>();
  for (const event of events) {
    const by = event.type !== 'files' ? 'agent' : event.seeded ? 'bundle' : 'user';
    for (const { path, after } of changesOf(event)) {
      if (after === null) files.delete(path);
      else files.set(path, { path, hash: after, by });
    }
  }
  return [...files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** The same as paths to blob hashes. */
export function filesAfter(events: readonly RunEvent[]): Map<string, string> {
  return new Map(sandboxFiles(events).map(({ path, hash }) => [path, hash]));
}
