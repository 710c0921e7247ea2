import { useMutation } from '@tanstack/react-query';
import { textOf } from '#shared/tools/exact-json.ts';
import { api } from '../client/api.ts';
import { DiffEditor } from '../monaco/editors.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { changeWorkspace } from './applyEdits.ts';
import { describeField, type Draft, dropDraft, putDraft, saveDrafts } from './drafts.ts';

export function asText(value: unknown): string {
  return textOf(value, 2);
}

/** A field changed on disk while it was being edited. Whichever version loses goes into the history. */
export function ClashDialog({ draft, file, theirs }: { draft: Draft; file: string; theirs: unknown }) {
  const { target, field, value } = draft;
  const keep = (kept: unknown) => {
    putDraft({ ...draft, value: kept, base: theirs, progress: { status: 'pending' } });
    void saveDrafts();
  };
  const takeTheirs = useMutation({
    mutationFn: () => changeWorkspace(() => api.workspace.shelve({ target, field, value })),
    onSuccess: () => dropDraft(draft),
    meta: { inlineError: true },
  });
  const decideLater = () =>
    putDraft({ ...draft, progress: { status: 'failed', error: `${file} has changed on disk too.` } });
  const isProse = field === 'prompt' || field === 'instructions';
  return (
    <Dialog
      open
      onOpenChange={decideLater}
      size="xl"
      title={`Two versions of the ${describeField(draft)}`}
      description={`${file} changed on disk while you were editing. The version that you do not choose stays in the history.`}
      footer={
        <>
          {isProse && (
            <Button
              variant="ghost"
              className="mr-auto"
              onClick={() => keep(`${asText(theirs).trimEnd()}\n\n${asText(value)}`)}
            >
              Keep both, one below the other
            </Button>
          )}
          <Button busy={takeTheirs.isPending} onClick={() => takeTheirs.mutate()}>
            Use the file’s version
          </Button>
          <Button variant="primary" onClick={() => keep(value)}>
            Keep mine
          </Button>
        </>
      }
    >
      {/* It takes the focus, so that the next keystrokes of someone still typing press no button. */}
      <div
        tabIndex={0}
        role="group"
        aria-label="Both versions"
        className="overflow-hidden rounded-lg border outline-none"
      >
        <div className="grid grid-cols-2 divide-x border-b bg-sunken text-xs font-medium text-muted *:px-3 *:py-1.5">
          <span>In the file</span>
          <span>Yours</span>
        </div>
        <DiffEditor
          label="Versions"
          before={asText(theirs)}
          after={asText(value)}
          language={isProse ? 'markdown' : 'plaintext'}
          className="h-[45vh]"
        />
      </div>
      <ErrorNotice error={takeTheirs.error} />
    </Dialog>
  );
}
