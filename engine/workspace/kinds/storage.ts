import type { Disk } from '#runtime/base/disk.ts';
import type { JsonObject } from '#shared/json.ts';
import type { Field } from '#shared/workspace/edits.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import type { Problem, Workspace } from '#shared/workspace/workspace.ts';
import type { ReadText } from '../read/suite-file.ts';
import type { FieldSlot } from '../write/field-slot.ts';
import type { Transaction } from '../write/transaction.ts';

export interface ParsedObject {
  name: string;
  addTo(workspace: Workspace): void;
  /** Faults that show only beside the other objects, such as a reference to one that is missing. */
  problemsIn(workspace: Workspace): Problem[];
}

/** How a kind of workspace object is found, read, changed and kept in the history. */
export interface ObjectStorage {
  /** The ids that have files, readable or not. */
  list(disk: Disk): string[];
  /** Files such as `evals.yml` or `Helper.MD`, which would otherwise be passed over without a word. */
  misnamed(disk: Disk): Problem[];
  /** The ids of those that a file belongs to. */
  owners(disk: Disk, file: string): string[];
  /** What all of its paths start with. */
  stem(id: string): string;
  /** The files, or the folder, that are the object. */
  paths(id: string): string[];
  /** Throws a `FileFault` for what cannot be read. */
  parse(id: string, readText: ReadText): ParsedObject;
  /** What a new one has besides its name. */
  initial: Partial<Record<Field, unknown>>;
  /** The fields that do not live among its settings. */
  texts: Partial<Record<Field, (tx: Transaction, id: string) => FieldSlot>>;
  /** The settings to change when another object gets a new id or, given null, is deleted. */
  relink(settings: JsonObject, from: ObjectRef, to: string | null): JsonObject;
  /** These three see to files that are not among its `paths`. */
  afterCopy(tx: Transaction, id: string): void;
  afterRename(tx: Transaction, from: string, to: string): void;
  beforeDelete(tx: Transaction, id: string, others: ObjectRef[]): void;
  /** Statements that take its rows in the history from the id `:from` to `:to`. */
  renameInHistory: string[];
}
