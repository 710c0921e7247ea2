import { z } from 'zod';

export type Verdict = 'pass' | 'fail' | 'inconclusive';

export const waiverSchema = z.object({
  agent: z.string(),
  /** The id of the reason that it sets aside. */
  reason: z.string(),
  note: z.string().trim().min(1, 'A waiver needs a written note'),
  date: z.string().optional(),
  /** The score or effect that was accepted. The waiver lapses when a run is clearly worse. */
  accepted: z.number().optional(),
});

export type Waiver = z.infer<typeof waiverSchema>;

/** `label` is the text of the button. */
export type NextStep = { label: string } & (
  | { action: 'blame'; bundle: string; suite: string }
  | { action: 'open-suite' | 'add-cases'; suite: string }
  | { action: 'waive'; reason: string }
  | { action: 'run'; plan: 'quick' | 'full' }
  | { action: 'choose-model' | 'retry-errors' | 'review' | 'release' }
);

export interface Reason {
  /** The same in every run, such as `harm:search:drafting`. */
  id: string;
  kind:
    | 'dry-run'
    | 'harm'
    | 'threshold'
    | 'regression'
    | 'missing'
    | 'no-cases'
    | 'suspected-harm'
    | 'broken'
    | 'uneven-errors'
    | 'weakened';
  verdict: Exclude<Verdict, 'pass'>;
  text: string;
  /** The ids of the cases that are broken. */
  cases?: string[];
  next: NextStep;
  waivable: boolean;
  /** The score or effect behind it, and the top of its interval. */
  measure?: { value: number; atBest: number };
  waiver?: Waiver;
}

export interface Gate {
  verdict: Verdict;
  /** One plain sentence. */
  sentence: string;
  next: NextStep;
  /** The weightiest first. Those with a `waiver` did not count. */
  reasons: Reason[];
  /** Caveats that block nothing. */
  notes: string[];
}
