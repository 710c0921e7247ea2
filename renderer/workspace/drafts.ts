import { create } from 'zustand';
import { messageOf } from '#shared/errors.ts';
import { canonicalJson } from '#shared/json.ts';
import type { Field } from '#shared/workspace/edits.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { objectKey } from '#shared/workspace/workspace.ts';
import { api, queryClient, useEngine } from '../client/api.ts';
import { registerSaver } from '../client/saving.ts';
import { FIELD_NAMES, type FieldValues, isSuiteField, savedValue } from './fields.ts';
import { currentWorkspace, nameOf, suiteQuery, workspaceQuery } from './useWorkspace.ts';

const PAUSE_MS = 300;
/** Someone who never pauses is still saved this often. */
const MAX_WAIT_MS = 2000;
/** One click each, so there is nothing to wait for. */
const CHOSEN_FIELDS: Field[] = ['model', 'reasoning'];

type Progress =
  | { status: 'pending' }
  /** The file may spell the value differently. The draft is shown for as long as the file gives `over`. */
  | { status: 'saved'; over: unknown }
  | { status: 'failed'; error: string }
  | { status: 'clash'; file: string; theirs: unknown };

/** A field's value on screen, from the first keystroke until the file has it. */
export interface Draft {
  target: ObjectRef;
  field: Field;
  label: string;
  value: unknown;
  /** What the file held when the edit began, or was last given. */
  base: unknown;
  /** Sent without an answer, as when the engine stopped. The file may hold it. */
  unanswered?: { value: unknown };
  progress: Progress;
}

export const useDrafts = create<Record<string, Draft>>(() => ({}));

export function draftKey({ target, field }: Pick<Draft, 'target' | 'field'>): string {
  return `${objectKey(target)} ${field}`;
}

const allDrafts = () => Object.values(useDrafts.getState());
const isSame = (a: unknown, b: unknown) => a === b || canonicalJson(a) === canonicalJson(b);

export function putDraft(draft: Draft): void {
  useDrafts.setState({ [draftKey(draft)]: draft });
}

export function dropDraft(draft: Draft): void {
  useDrafts.setState(({ [draftKey(draft)]: _dropped, ...others }) => others, true);
}

/** Changes the draft as it is now, which typing may have moved on. */
function amend(sent: Draft, change: (isAsSent: boolean) => Partial<Draft>): void {
  const draft = useDrafts.getState()[draftKey(sent)];
  if (draft) putDraft({ ...draft, ...change(draft.value === sent.value) });
}

async function save(draft: Draft): Promise<void> {
  const { target, field, label, value, base, unanswered } = draft;
  try {
    const edits = [{ op: 'set' as const, target, field, value, base: { value: base } }];
    const outcome = await api.workspace.edit({ label, edits });
    if (outcome.status === 'clash') {
      if (!unanswered || !isSame(unanswered.value, outcome.theirs)) return amend(draft, () => ({ progress: outcome }));
      amend(draft, () => ({ base: outcome.theirs }));
      return await save({ ...draft, base: outcome.theirs, unanswered: undefined });
    }
    amend(draft, () => ({ base: value, unanswered: undefined }));
    await queryClient.invalidateQueries({
      queryKey: (isSuiteField(field) ? suiteQuery(target) : workspaceQuery).queryKey,
    });
    amend(draft, (isAsSent) => (isAsSent ? { progress: { status: 'saved', over: savedValue(target, field) } } : {}));
  } catch (error) {
    const failed = { status: 'failed', error: messageOf(error) } as const;
    amend(draft, (isAsSent) => ({ unanswered: { value }, ...(isAsSent && { progress: failed }) }));
  }
}

let timer: ReturnType<typeof setTimeout> | undefined;
let waitingSince: number | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Runs after every save that was asked for before it. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

function saveThose(statuses: Progress['status'][]): Promise<void> {
  clearTimeout(timer);
  waitingSince = undefined;
  return inTurn(async () => {
    // Without an engine a call would wait for the next one, and closing the window with it.
    if (!useEngine.getState().connected) return;
    for (const key of Object.keys(useDrafts.getState())) {
      const draft = useDrafts.getState()[key];
      if (draft && statuses.includes(draft.progress.status)) await save(draft);
    }
  });
}

/** Saves what is waiting, tries again what failed, and lets the files' own spelling show. */
export async function saveDrafts(): Promise<void> {
  await saveThose(['pending', 'failed']);
  for (const draft of allDrafts()) if (draft.progress.status === 'saved') dropDraft(draft);
}

export function describeField({ target, field }: Pick<Draft, 'target' | 'field'>): string {
  return `${FIELD_NAMES[field]} of ${nameOf(currentWorkspace(), target)}`;
}

export type FieldUpdate<F extends Field> = FieldValues[F] | ((current: FieldValues[F]) => FieldValues[F]);

/** Shows the value everywhere at once, and saves it after a pause. With a `label` it is one act, saved now. */
export function setField<F extends Field>(target: ObjectRef, field: F, update: FieldUpdate<F>, label?: string): void {
  const previous = useDrafts.getState()[draftKey({ target, field })];
  const base = previous ? previous.base : savedValue(target, field);
  const current = (previous ? previous.value : base) as FieldValues[F];
  putDraft({
    target: { kind: target.kind, id: target.id },
    field,
    label: label ?? (field === 'name' ? `Rename ${target.kind}` : `Edit ${describeField({ target, field })}`),
    value: typeof update === 'function' ? update(current) : update,
    base,
    unanswered: previous?.unanswered,
    progress: { status: 'pending' },
  });
  waitingSince ??= Date.now();
  const isDue = label !== undefined || CHOSEN_FIELDS.includes(field) || Date.now() - waitingSince > MAX_WAIT_MS;
  clearTimeout(timer);
  timer = setTimeout(() => void saveThose(['pending']), isDue ? 0 : PAUSE_MS);
}

queryClient.getQueryCache().subscribe(() => {
  for (const draft of allDrafts()) {
    const { progress, target, field } = draft;
    if (progress.status === 'saved' && !Object.is(progress.over, savedValue(target, field))) dropDraft(draft);
  }
});

useEngine.subscribe(({ connected }) => void (connected && saveDrafts()));
addEventListener('focusout', () => void (allDrafts().length > 0 && saveDrafts()));
registerSaver({ save: saveDrafts, hasUnsaved: () => allDrafts().some(({ progress }) => progress.status !== 'saved') });
