import type { ObjectRef } from './ids.ts';

export type Direction = 'undo' | 'redo';

/** One saved state of an agent or a bundle. */
export interface Revision {
  id: number;
  time: number;
  label: string;
  /** A `deletion` holds the last state. A `draft` lost a clash, and was never on disk. */
  source: 'found' | 'studio' | 'outside' | 'deletion' | 'draft';
}

/** A side is empty where the file is absent, and null where it is too large or not text. */
export interface RevisionFile {
  path: string;
  before: string | null;
  after: string | null;
}

export interface DeletedObject {
  target: ObjectRef;
  time: number;
  revision: number;
}
