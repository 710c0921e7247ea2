import type { Direction } from '#shared/workspace/history.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { type FileChange, isSameState } from '../write/transaction.ts';

const MAX_STEPS = 200;
const MAX_BYTES = 200e6;
const TYPING_PAUSE_MS = 2000;

export interface Rename {
  from: ObjectRef;
  to: ObjectRef;
}

/** One list of edits, as the files before and after it. */
export interface Step {
  label: string;
  changes: FileChange[];
  renames: Rename[];
  /** Names the text being typed. Steps with the same one, close together, are undone as one. */
  typing?: string;
}

export function reversed({ label, changes, renames }: Step): Step {
  return {
    label,
    changes: changes.map(({ path, before, after }) => ({ path, before: after, after: before })),
    renames: renames.map(({ from, to }) => ({ from: to, to: from })).reverse(),
  };
}

function sizeOf({ changes }: Step): number {
  return changes.reduce((sum, { before, after }) => sum + (before?.bytes.length ?? 0) + (after?.bytes.length ?? 0), 0);
}

/** Each list holds steps ready to apply, the next one last. */
export class UndoStack {
  readonly #steps: Record<Direction, Step[]> = { undo: [], redo: [] };
  #typing?: { key: string; at: number };

  next(direction: Direction): Step | undefined {
    return this.#steps[direction].at(-1);
  }

  #continuesTyping({ typing, changes: [change] }: Step): boolean {
    const last = this.next('undo')?.changes[0];
    if (!this.#typing || this.#typing.key !== typing || Date.now() - this.#typing.at > TYPING_PAUSE_MS) return false;
    return Boolean(last && change && last.path === change.path && isSameState(last.before, change.before));
  }

  record(step: Step): void {
    const { undo } = this.#steps;
    const back = reversed(step);
    const [change] = back.changes;
    if (change && this.#continuesTyping(step)) change.after = undo.pop()?.changes[0]?.after ?? null;
    undo.push(back);
    this.#steps.redo = [];
    this.#typing = step.typing ? { key: step.typing, at: Date.now() } : undefined;
    const isTooLarge = () => undo.length > MAX_STEPS || undo.reduce((sum, kept) => sum + sizeOf(kept), 0) > MAX_BYTES;
    while (undo.length > 1 && isTooLarge()) undo.shift();
  }

  /** Takes the next step off its list. One that was applied can then be taken the other way. */
  finish(direction: Direction, outcome: 'applied' | 'dropped'): void {
    const step = this.#steps[direction].pop();
    if (step && outcome === 'applied') this.#steps[direction === 'undo' ? 'redo' : 'undo'].push(reversed(step));
    this.#typing = undefined;
  }
}
