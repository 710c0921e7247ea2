import { Disk } from '#runtime/base/disk.ts';
import { service } from '#runtime/base/scope.ts';
import { StudioError } from '#shared/errors.ts';
import type { Edit, EditOutcome } from '#shared/workspace/edits.ts';
import type { Direction } from '#shared/workspace/history.ts';
import { objectKey } from '#shared/workspace/workspace.ts';
import type { Studio } from '../studio/studio.ts';
import { Recorder } from './history/recorder.ts';
import { type Step, UndoStack } from './history/undo-stack.ts';
import { refuseUnlessWorkspace } from './read/studio-file.ts';
import { commit, whileLocked } from './write/commit.ts';
import { planEdits } from './write/plan.ts';
import { isSameState, stateAt, Transaction } from './write/transaction.ts';

/** Whether two values differ in nothing but one typed text. */
function isTyping(before: unknown, after: unknown): boolean {
  const withoutTexts = (value: unknown) =>
    JSON.stringify(value, (_key, item: unknown) => (typeof item === 'string' ? '' : item));
  return typeof after === 'string' || (before !== undefined && withoutTexts(before) === withoutTexts(after));
}

function stepOf(label: string, edits: Edit[], { changes }: Transaction): Step {
  const [only] = edits.length === 1 && changes.length === 1 ? edits : [];
  const isTyped =
    only?.op === 'set' && !['model', 'reasoning'].includes(only.field) && isTyping(only.base?.value, only.value);
  return {
    label,
    changes,
    renames: edits.flatMap((edit) =>
      edit.op === 'rename' ? [{ from: edit.target, to: { ...edit.target, id: edit.id } }] : [],
    ),
    typing: isTyped ? `${objectKey(only.target)} ${only.field} ${label}` : undefined,
  };
}

/** The one way in which the studio changes a workspace's files. */
export const editorOf = service((studio: Studio) => {
  const disk = new Disk(studio.root);
  const recorder = new Recorder(studio, disk);
  const stack = new UndoStack();
  const locked = async <T>(work: () => T): Promise<T> => {
    refuseUnlessWorkspace(disk);
    return whileLocked(disk, work);
  };
  const save = (step: Step) => {
    recorder.around(step, () => commit(disk, step.changes));
    studio.host.changed('workspace');
    if (step.renames.length > 0) studio.host.changed('threads');
  };

  return {
    disk,
    recorder,

    edit: (label: string, edits: Edit[]): Promise<EditOutcome> =>
      locked(() => {
        const tx = new Transaction(disk);
        const clash = planEdits(tx, edits);
        if (clash) return clash;
        const step = stepOf(label, edits, tx);
        if (step.changes.length > 0) {
          save(step);
          stack.record(step);
        }
        return { status: 'saved' };
      }),

    /** Gives the label of the step taken, or null if there was none. */
    travel: (direction: Direction): Promise<string | null> =>
      locked(() => {
        const step = stack.next(direction);
        if (!step) return null;
        const outdated = step.changes.find(({ path, before }) => !isSameState(stateAt(disk, path), before));
        if (outdated) {
          stack.finish(direction, 'dropped');
          studio.host.changed('workspace');
          throw new StudioError(
            'conflict',
            `Cannot ${direction} “${step.label}”: ${outdated.path} has been changed outside the studio since. The history has every version.`,
          );
        }
        save({ ...step, label: `${direction === 'undo' ? 'Undo' : 'Redo'}: ${step.label}` });
        stack.finish(direction, 'applied');
        return step.label;
      }),
  };
});
