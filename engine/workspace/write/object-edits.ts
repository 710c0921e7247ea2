import { posix } from 'node:path';
import { StudioError } from '#shared/errors.ts';
import { DEFAULT_MODEL } from '#shared/workspace/agent.ts';
import type { Field } from '#shared/workspace/edits.ts';
import { idSchema, type ObjectRef } from '#shared/workspace/ids.ts';
import { mainFile, paths } from '#shared/workspace/paths.ts';
import { objectKey } from '#shared/workspace/workspace.ts';
import { foldedKey, listObjects } from '../read/objects.ts';
import { casesPath, guessCasesPath, isAgentCasesFile } from '../read/suite-file.ts';
import { fieldSlot } from './fields.ts';
import { handOverPosition } from './layout.ts';
import { relinkBundle, relinkWaivers } from './references.ts';
import { settingsOf } from './settings-block.ts';
import { freshCasesFile, patchSuite, suiteSource, suiteTextOf } from './suite-edits.ts';
import type { Transaction } from './transaction.ts';

/** The files, or the folder, that are the object. */
export function pathsOf({ kind, id }: ObjectRef): string[] {
  return kind === 'agent' ? [paths.agent(id), paths.agentSuite(id)] : [paths.bundleFolder(id)];
}

function pathPairs(from: ObjectRef, to: ObjectRef): [string, string][] {
  return pathsOf(from).map((path, index) => [path, pathsOf(to)[index] as string]);
}

/** Creates, copies, renames and deletes whole objects within one transaction. */
export class ObjectEdits {
  readonly #tx: Transaction;
  readonly #objects: Map<string, ObjectRef>;

  constructor(tx: Transaction) {
    this.#tx = tx;
    this.#objects = new Map(listObjects(tx.disk).map((ref) => [objectKey(ref), ref]));
  }

  require(ref: ObjectRef): void {
    // The file may have been put there by an earlier edit of the same list.
    if (this.#objects.has(objectKey(ref)) || this.#tx.read(mainFile(ref))) return;
    throw new StudioError('not-found', `There is no ${ref.kind} “${ref.id}”. It may have been renamed or deleted.`);
  }

  #claim(ref: ObjectRef): void {
    const fault = idSchema.safeParse(ref.id).error?.issues[0];
    if (fault) throw new StudioError('invalid', `“${ref.id}” cannot be an id. ${fault.message}.`);
    const taken = this.#objects.values().find((other) => foldedKey(other) === foldedKey(ref));
    if (taken) throw new StudioError('invalid', `The ${ref.kind} “${taken.id}” already exists. Choose another id.`);
    this.#objects.set(objectKey(ref), ref);
  }

  create(ref: ObjectRef, { name = ref.id, ...fields }: Partial<Record<Field, unknown>>): void {
    this.#claim(ref);
    settingsOf(this.#tx, ref).update(ref.kind === 'agent' ? { name, model: DEFAULT_MODEL } : { name });
    const initial = { name, ...(ref.kind === 'bundle' && { instructions: '' }), ...fields };
    for (const [field, value] of Object.entries(initial)) {
      if (value !== undefined) fieldSlot(this.#tx, ref, field as Field).set(value);
    }
  }

  duplicate(from: ObjectRef, id: string, name: string): void {
    const [tx, copy] = [this.#tx, { ...from, id }];
    this.#claim(copy);
    for (const [source, target] of pathPairs(from, copy)) tx.copy(source, target);
    fieldSlot(tx, copy, 'name').set(name);
    if (from.kind === 'bundle') return;
    const suite = suiteSource(tx, copy);
    const sharedCases = casesPath(suite);
    if (!sharedCases) return;
    const own = freshCasesFile(tx, copy);
    tx.copy(sharedCases, own.path);
    patchSuite(tx, suite, { cases: own.name });
  }

  rename(from: ObjectRef, id: string): void {
    if (id === from.id) return;
    const [tx, to] = [this.#tx, { ...from, id }];
    this.#objects.delete(objectKey(from));
    this.#claim(to);
    for (const [source, target] of pathPairs(from, to)) tx.move(source, target);
    handOverPosition(tx, objectKey(from), objectKey(to));
    relinkWaivers(tx, from, id);
    if (from.kind === 'bundle') return relinkBundle(tx, [...this.#objects.values()], from.id, id);
    tx.move(paths.result(from.id), paths.result(id));
    tx.move(paths.releases(from.id), paths.releases(id));
  }

  /** A file of cases outside agents/, or one that another suite names, is not this agent's alone. */
  #removeCasesOf(agent: ObjectRef): void {
    // Found as the history finds it, so that nothing is deleted which a restore would not bring back.
    const file = guessCasesPath(agent, suiteTextOf(this.#tx, agent));
    if (!file || !isAgentCasesFile(file)) return;
    const name = posix.basename(file);
    if (!this.#objects.values().some((other) => suiteTextOf(this.#tx, other).includes(name))) this.#tx.remove(file);
  }

  delete(ref: ObjectRef): void {
    this.#objects.delete(objectKey(ref));
    if (ref.kind === 'agent') this.#removeCasesOf(ref);
    for (const path of pathsOf(ref)) this.#tx.remove(path);
    handOverPosition(this.#tx, objectKey(ref));
    if (ref.kind === 'bundle') relinkBundle(this.#tx, [...this.#objects.values()], ref.id, null);
  }
}
