import type { z } from 'zod';
import type { ConfigSnapshot } from '#runtime/harness/snapshot.ts';
import type { Blame, Fix, Part } from '#shared/evals/blame.ts';
import type { Comparison } from '#shared/evals/compare.ts';
import type { Measurements } from '#shared/evals/measurements.ts';
import type { Recheck } from '#shared/evals/release.ts';
import type { JobOptions } from '#shared/evals/run.ts';
import type { Search, SearchResult } from '#shared/evals/search.ts';
import type { EvalJobKind } from '#shared/jobs/job.ts';
import type { Case } from '#shared/workspace/suite.ts';
import type { FrozenModel } from '../../jobs/frozen-model.ts';
import type { Stored } from '../../jobs/store.ts';
import type { SearchTask } from '../fixes/task.ts';
import type { Expectation } from '../plans/recheck.ts';
import type { Design } from '../plans/trials.ts';
import type { aboutEvalSchema } from '../saved-result.ts';
import type { ReleasedScores } from '../statistics/measure.ts';

/** A config on a model. */
export interface Subject {
  snapshot: ConfigSnapshot;
  model: FrozenModel;
  /** A workflow's, by step. `model` is then the one that stands for the run. */
  stepModels?: Record<string, FrozenModel>;
}

export interface FrozenSuite {
  id: string;
  threshold: number;
  cases: Case[];
  /** In a job over several agents: whose suite it is, and its id there. */
  of?: { subject: number; suite: string };
}

export interface Shard {
  /** From 1. */
  index: number;
  of: number;
}

export interface EvalTask {
  design: Design;
  withoutCases: string[];
  release: ReleasedScores | null;
  weakened?: Measurements['weakened'];
}

export type Task =
  | ({ kind: 'eval' } & EvalTask)
  | ({ kind: 'shard'; shard: Shard } & EvalTask)
  | { kind: 'blame'; bundle: string; parts: Part[]; broken?: number[] }
  | SearchTask
  | { kind: 'recheck'; expected: Expectation }
  | { kind: 'fix' | 'compare' | 'change'; trials: number };

/** All that a job depends on, frozen when it starts. */
export interface JobSpec {
  subjects: Subject[];
  suites: FrozenSuite[];
  /** Null when no case needs one, or there is no real model to be one. */
  judge: FrozenModel | null;
  /** Plays the simulated users on every variant. Absent when no case has one. */
  user?: FrozenModel;
  names: Record<string, string>;
  options: Omit<JobOptions, 'cap'>;
  task: Task;
}

type AboutEval = z.infer<typeof aboutEvalSchema>;

/** What lists and cards need of a job without reading its spec. */
export interface About {
  eval: AboutEval;
  shard: AboutEval;
  blame: Pick<Blame, 'bundle' | 'suite' | 'parts'>;
  fix: Pick<Fix, 'blame' | 'replacements'>;
  search: Pick<Search, 'goal' | 'bundle' | 'suite' | 'names' | 'keep'> & { print: string };
  compare: Pick<Comparison, 'cases' | 'names'>;
  /** `base` is the id of the revision or release that the first subject comes from. */
  change: { base: string; fingerprint: AboutEval['fingerprint'] };
  recheck: Pick<Recheck, 'run'> & {
    commandFiles: string;
    drift?: { release: number; compared: number; released: number };
  };
}

export interface Results {
  eval: Measurements;
  shard: Measurements;
  blame: Pick<Blame, 'remaining' | 'result'>;
  fix: Pick<Fix, 'suites' | 'sentence'>;
  search: SearchResult & { printAfter: string | null };
  compare: Pick<Comparison, 'contenders' | 'cheapest' | 'sentence'>;
  change: Pick<Fix, 'suites'>;
  recheck: Pick<Recheck, 'suites' | 'outcome' | 'sentence'>;
}

export type EvalJobs = { [K in EvalJobKind]: { about: About[K]; spec: JobSpec; result: Results[K] } };

export type StoredJob<K extends EvalJobKind = EvalJobKind> = Stored<EvalJobs, K>;
