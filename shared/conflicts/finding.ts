import type { ObjectRef } from '../workspace/ids.ts';
import type { Place } from '../workspace/workspace.ts';

export interface FindingPlace extends Place {
  /** A bundle id, or `system` for the prompt of the agent whose file this is. */
  origin: string;
  /** Which text `start` and `end` count in. Absent where the place is a line of YAML. */
  field?: 'instructions' | 'prompt';
  /** UTF-16 offsets into the author's text, before parameters are filled in. */
  start?: number;
  end?: number;
}

export interface Finding {
  /** Depends only on the kind and the sentences, so it survives edits elsewhere and lapses with either sentence. */
  id: string;
  severity: 'error' | 'conflict' | 'warning';
  kind: string;
  source: 'rules' | 'model' | 'measured';
  /** The agents in whose composed prompt it arises, and as `workflow:<id>` the workflows whose extra bundles bring it. */
  agents: string[];
  message: string;
  /** A conflict between two sentences has both. */
  places: FindingPlace[];
  /** From a blame: the file of the suite that loses points. */
  harmedSuite?: FindingPlace;
  /** From the model's check: a request where obeying one sentence breaks the other. */
  example?: string;
  /** The reason given, when someone dismissed it. */
  dismissed?: string;
}

/** A check that is still under way. */
export interface Checking {
  /** The agents and bundles that may yet get more findings. */
  objects: ObjectRef[];
  /** From 0 to 1. */
  done: number;
}

export interface FindingsSoFar {
  findings: Finding[];
  checking?: Checking;
}

/** In milliseconds, from a keystroke. Longer texts wait longer. */
export const pauseBeforeCheck = (text: string): number => 80 + text.length / 2000;
