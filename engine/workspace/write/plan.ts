import { posix } from 'node:path';
import { StudioError } from '#shared/errors.ts';
import { type JsonObject, listIn } from '#shared/json.ts';
import { isSame } from '#shared/merge/items.ts';
import type { Edit, EditOutcome } from '#shared/workspace/edits.ts';
import { paths } from '#shared/workspace/paths.ts';
import { parseLayout } from '../read/studio-file.ts';
import { YamlSource } from '../read/yaml-source.ts';
import { refuseMergeMarkers } from '../text-file.ts';
import { fieldSlot } from './fields.ts';
import { writeLayout } from './layout.ts';
import { ObjectEdits } from './object-edits.ts';
import { addCases } from './suite-edits.ts';
import type { Transaction } from './transaction.ts';
import { patchYaml } from './yaml-patch.ts';
import type { ToolDefinition } from '#shared/workspace/tools.ts';
import { followRecordings } from './follow-recordings.ts';

type EditOf<Op extends Edit['op']> = Extract<Edit, { op: Op }>;

function setField(tx: Transaction, { target, field, value, base }: EditOf<'set'>, index: number): EditOutcome {
  const slot = fieldSlot(tx, target, field);
  const stored = slot.normalise(value);
  if (!isSame(slot.current, stored)) {
    if (base && !isSame(slot.current, slot.normalise(base.value))) {
      // Half a git merge is no version to merge with.
      if (typeof slot.current === 'string') refuseMergeMarkers(slot.file, slot.current);
      return { status: 'clash', index, file: slot.file, field, theirs: slot.current };
    }
    if (field === 'tools')
      followRecordings(tx, target.id, listIn(slot.current) as ToolDefinition[], listIn(stored) as ToolDefinition[]);
    slot.set(value);
  }
  return isSame(stored, value) ? { status: 'saved' } : { status: 'saved', respelled: { [index]: { value: stored } } };
}

function setSettings(tx: Transaction, { name, judge, user }: EditOf<'settings'>): void {
  const source = new YamlSource(paths.studio, tx.readText(paths.studio) ?? '');
  const given = Object.entries({ name, judge, user }).filter(([, value]) => value !== undefined);
  tx.writeText(paths.studio, patchYaml(source, { ...(source.value as JsonObject), ...Object.fromEntries(given) }).text);
}

function writeFile(tx: Transaction, { path, content, base }: EditOf<'write-file'>): void {
  if (base !== undefined && base !== tx.readText(path)) {
    throw new StudioError('conflict', `${path} has changed on disk since it was opened, so it was not overwritten.`);
  }
  if (typeof content === 'string') tx.writeText(path, content);
  else tx.write(path, Buffer.from(content.base64, 'base64'));
}

function removeFile(tx: Transaction, given: string): void {
  const path = posix.normalize(given).replace(/\/$/, '');
  if (['.', paths.studio].includes(path)) throw new StudioError('refused', 'The workspace itself cannot be removed.');
  tx.remove(path);
}

/** Turns edits into changes of files. Stops at the first field that no longer holds what its editor last saw. */
export function planEdits(tx: Transaction, edits: Edit[]): EditOutcome {
  const objects = new ObjectEdits(tx);
  const saved: EditOutcome = { status: 'saved' };
  for (const [index, edit] of edits.entries()) {
    if ('target' in edit && edit.op !== 'create') objects.require(edit.target);
    switch (edit.op) {
      case 'set': {
        const outcome = setField(tx, edit, index);
        if (outcome.status === 'clash') return outcome;
        if (outcome.respelled) saved.respelled = { ...saved.respelled, ...outcome.respelled };
        break;
      }
      case 'create':
        objects.create(edit.target, edit.fields);
        break;
      case 'add-cases':
        addCases(tx, edit.target, edit.cases);
        break;
      case 'duplicate':
        objects.duplicate(edit.target, edit.id, edit.name);
        break;
      case 'rename':
        objects.rename(edit.target, edit.id);
        break;
      case 'delete':
        objects.delete(edit.target);
        break;
      case 'settings':
        setSettings(tx, edit);
        break;
      case 'move':
        writeLayout(tx, { ...parseLayout(tx.readText(paths.layout)), ...edit.positions });
        break;
      case 'reset-layout':
        tx.remove(paths.layout);
        break;
      case 'write-file':
        writeFile(tx, edit);
        break;
      case 'remove-file':
        removeFile(tx, edit.path);
    }
  }
  return saved;
}
