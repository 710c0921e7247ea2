import { useMutation } from '@tanstack/react-query';
import { File, FolderOpen } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import type { RunEvent } from '#shared/runs/events.ts';
import { type SandboxFile, sandboxFiles } from '#shared/runs/files.ts';
import type { ThreadSummary } from '#shared/runs/thread.ts';
import { rpc } from '../client/api.ts';
import { CodeEditor } from '../monaco/editors.tsx';
import { Body } from '../trace/details/parts.tsx';
import { DownloadButton, StoredContent, useStoredText } from '../trace/details/stored.tsx';
import { ArrowList } from '../ui/ArrowList.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { ListButton } from '../ui/Layout.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Split } from '../ui/Split.tsx';

const AUTHORS = { bundle: undefined, user: 'By you', agent: 'By the agent' };

function FileEditor({ thread, file: { path, hash } }: { thread: ThreadSummary; file: SandboxFile }) {
  const { data: stored, error } = useStoredText(hash);
  const [edit, setEdit] = useState<{ text: string; base: string } | null>(null);
  const write = useMutation(rpc.threads.writeFile.mutationOptions());
  if (edit && edit.text === stored) setEdit(null);
  const isUnsaved = edit !== null && edit.text !== write.variables?.text;
  const save = (base = edit?.base) => edit && base && write.mutate({ id: thread.id, path, text: edit.text, base });
  // Leaving the file must not lose what was typed.
  const onLeave = useEffectEvent(() => void (isUnsaved && save()));
  useEffect(() => () => onLeave(), []);
  if (stored === null) {
    return (
      <Body>
        <StoredContent key={hash} hash={hash} name={path} />
      </Body>
    );
  }
  const isOvertaken = isUnsaved || write.isError ? edit !== null && edit.base !== hash : false;
  const text = edit?.text ?? stored;
  return (
    <>
      <div className="flex h-10 shrink-0 items-center gap-2 border-b px-3">
        <h2 className="min-w-0 flex-1 truncate font-semibold">{path}</h2>
        {isOvertaken && <Badge tone="warning">Changed meanwhile</Badge>}
        {edit && (
          <>
            <Button size="sm" variant="ghost" onClick={() => setEdit(null)}>
              Discard
            </Button>
            <Button size="sm" variant="primary" busy={write.isPending} onClick={() => save(hash)}>
              {isOvertaken ? 'Overwrite' : 'Save'}
            </Button>
          </>
        )}
        <DownloadButton hash={hash} name={path} />
      </div>
      <ErrorNotice error={error} className="m-3" />
      {text !== undefined && (
        <CodeEditor
          label={`Contents of ${path}`}
          value={text}
          language={path.endsWith('.md') ? 'markdown' : 'plaintext'}
          onChange={thread.foreign ? undefined : (typed) => setEdit({ text: typed, base: edit?.base ?? hash })}
          className="min-h-0 flex-1"
        />
      )}
    </>
  );
}

/** The thread's private file area, as it is now. */
export function SandboxFiles({ thread, events }: { thread: ThreadSummary; events: RunEvent[] }) {
  const files = useMemo(() => sandboxFiles(events), [events]);
  const [chosen, setChosen] = useState(() => (files.find(({ by }) => by === 'agent') ?? files[0])?.path);
  const file = files.find(({ path }) => path === chosen) ?? files[0];
  if (!file) {
    return (
      <EmptyState icon={FolderOpen} title="No files yet">
        What you attach and what the agent writes shows here. It stays inside this thread.
      </EmptyState>
    );
  }
  return (
    <Split id="sandbox" orientation="vertical" firstSize="30%" minSize={90}>
      <ArrowList as="ul" selects aria-label="Files" className="min-h-0 flex-1 overflow-y-auto bg-surface p-1.5">
        {files.map(({ path, by }) => (
          <li key={path}>
            <ListButton selected={path === file.path} className="py-1" onClick={() => setChosen(path)}>
              <File className="size-3.5 text-muted" />
              <span className="min-w-0 flex-1 truncate">{path}</span>
              <span className="text-2xs text-muted">{AUTHORS[by]}</span>
            </ListButton>
          </li>
        ))}
      </ArrowList>
      <div className="flex min-h-0 flex-1 flex-col bg-surface">
        <FileEditor key={file.path} thread={thread} file={file} />
      </div>
    </Split>
  );
}
