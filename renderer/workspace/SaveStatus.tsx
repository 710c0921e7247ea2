import { Check, CircleAlert } from 'lucide-react';
import { useShallow } from 'zustand/shallow';
import { Button } from '../ui/Button.tsx';
import { Popover } from '../ui/Popover.tsx';
import { Spinner } from '../ui/Progress.tsx';
import { asText } from './ClashDialog.tsx';
import { describeField, type Draft, draftKey, dropDraft, putDraft, saveDrafts, useDrafts } from './drafts.ts';

function Failure({ draft }: { draft: Draft }) {
  const retry = () => {
    putDraft({ ...draft, progress: { status: 'pending' } });
    void saveDrafts();
  };
  return (
    <li className="flex flex-col gap-1.5 py-3 first:pt-0 last:pb-0">
      <p className="font-medium first-letter:uppercase">{describeField(draft)}</p>
      <p className="text-xs wrap-anywhere whitespace-pre-line text-muted">
        {draft.progress.status === 'failed' && draft.progress.error}
      </p>
      <div className="flex gap-1.5">
        <Button size="sm" onClick={retry}>
          Try again
        </Button>
        <Button size="sm" variant="ghost" onClick={() => void navigator.clipboard.writeText(asText(draft.value))}>
          Copy
        </Button>
        <Button size="sm" variant="ghost" onClick={() => dropDraft(draft)}>
          Discard
        </Button>
      </div>
    </li>
  );
}

export function SaveStatus() {
  const failed = useDrafts(
    useShallow((drafts) => Object.values(drafts).filter(({ progress }) => progress.status === 'failed')),
  );
  const isSaving = useDrafts((drafts) => Object.values(drafts).some(({ progress }) => progress.status !== 'saved'));
  if (failed.length === 0) {
    return (
      <span
        role="status"
        aria-live="off"
        aria-label="Save status"
        className="flex items-center gap-1.5 px-1 text-xs text-faint"
      >
        {isSaving ? <Spinner className="size-3.5!" /> : <Check className="size-3.5!" />}
        <span className="w-9.5">{isSaving ? 'Saving' : 'Saved'}</span>
      </span>
    );
  }
  const trigger = (
    <Button size="sm" variant="danger" icon={CircleAlert} aria-live="assertive">
      Not saved
    </Button>
  );
  return (
    <Popover trigger={trigger} label="Edits that are not saved" align="end" className="w-96">
      <ul className="divide-y">
        {failed.map((draft) => (
          <Failure key={draftKey(draft)} draft={draft} />
        ))}
      </ul>
    </Popover>
  );
}
