import { formatBytes, plural } from './format.ts';

/** What a workspace's history database holds. */
export interface HistorySize {
  /** On disk. */
  bytes: number;
  threads: number;
  runs: number;
  trials: number;
  revisions: number;
}

export const PRUNING_KEEPS =
  'pinned and waiting threads, each agent’s latest run and culprits, released runs, review decisions, and the last revision of every agent and bundle';

export function describeContents({ threads, runs, trials, revisions }: Omit<HistorySize, 'bytes'>): string {
  const parts = [
    plural(threads, 'thread'),
    plural(runs, 'run'),
    plural(trials, 'trial'),
    plural(revisions, 'revision'),
  ];
  return new Intl.ListFormat('en').format(parts);
}

export function describePruning(before: HistorySize, after: HistorySize): string {
  const gone = (part: keyof HistorySize) => Math.max(0, before[part] - after[part]);
  const contents = {
    threads: gone('threads'),
    runs: gone('runs'),
    trials: gone('trials'),
    revisions: gone('revisions'),
  };
  return `Deleted ${describeContents(contents)}, which freed ${formatBytes(gone('bytes'))}.`;
}
