import { useMutation, useQuery } from '@tanstack/react-query';
import { CircleAlert, FileText, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { DataFile } from '#shared/api/tools.ts';
import { LIMITS, requireSize } from '#shared/exchange/limits.ts';
import { formatBytes, plural } from '#shared/format.ts';
import { sum } from '#shared/numbers.ts';
import { bundlePath } from '#shared/tools/data-paths.ts';
import { foldedPath } from '#shared/workspace/paths.ts';
import type { Edit } from '#shared/workspace/edits.ts';
import { api, rpc } from '../../client/api.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { DropZone } from '../../ui/DropZone.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { ProgressBar } from '../../ui/Progress.tsx';
import { toBase64 } from '../../ui/files.ts';
import { askFirst } from '../../workspace/QuestionDialog.tsx';
import { applyEdits, offerUndo } from '../../workspace/applyEdits.ts';
import { convertFile, inUtf8 } from '../../workspace/choose-encoding.ts';

const MAX_DROPPED_BYTES = 25_000_000;
const SHOWN_AT_FIRST = 8;

/** Once there are files, they matter more than the place to drop them. */
export const SLIM_DROP_ZONE = 'flex-row justify-center gap-2 py-2.5 [&_svg]:mb-0 [&_svg]:size-4';

export function requireDroppable(files: File[]): void {
  for (const { name, size } of files) requireSize(name, size, MAX_DROPPED_BYTES);
  requireSize('The selection', sum(files.map(({ size }) => size)), LIMITS.unpackedBytes);
}

const NAMESAKE_ANSWERS = ['Replace', 'Keep both'] as const;

function unusedName(name: string, taken: Set<string>): string {
  let free = name;
  for (let n = 2; taken.has(foldedPath(free)); n++)
    free = name.replace(/(?<=.)\.[^.]*$|$/, (ending) => `-${n}${ending}`);
  return free;
}

/** Copies files into a folder of the bundle, as one step to undo. Gives their names there, or undefined if it did not. */
export async function addFiles(
  bundleId: string,
  folder: string,
  files: File[],
  onNamesake?: (typeof NAMESAKE_ANSWERS)[number],
): Promise<string[] | undefined> {
  const present = new Map((await api.tools.files({ bundleId, folder })).map(({ name }) => [foldedPath(name), name]));
  const items = files.flatMap(({ name }) => present.get(foldedPath(name)) ?? []);
  const title = `${items.length === 1 ? 'A file of this name is' : 'Files of these names are'} here already`;
  const description = 'One that you replace stays in the history.';
  const answer =
    items.length === 0
      ? 'Keep both'
      : (onNamesake ?? (await askFirst({ title, description, items, answers: [...NAMESAKE_ANSWERS] })));
  if (!answer) return undefined;

  const taken = new Set(present.keys());
  const names: string[] = [];
  const edits: Edit[] = [];
  for (const file of files) {
    const replaced = answer === 'Replace' ? present.get(foldedPath(file.name)) : undefined;
    const name = replaced ?? unusedName(file.name, taken);
    present.delete(foldedPath(name));
    taken.add(foldedPath(name));
    names.push(name);
    edits.push({
      op: 'write-file',
      path: bundlePath(bundleId, `./${folder}/${name}`),
      content: { base64: await toBase64(file) },
    });
  }
  return (await applyEdits(`Add ${names.length === 1 ? names[0] : plural(names.length, 'file')}`, edits))
    ? names
    : undefined;
}

export async function removeData(path: string, name: string, along: Edit[] = []): Promise<void> {
  if (await applyEdits(`Remove ${name}`, [{ op: 'remove-file', path }, ...along])) offerUndo(`Removed ${name}`);
}

interface DataFilesProps {
  bundleId: string;
  folder: string;
  label: string;
  hint: string;
  accept?: string;
  /** Shows for each file whether text could be read from it. */
  asDocuments?: boolean;
  onAdded?: () => void;
  renderMore?: (file: DataFile) => ReactNode;
  /** What else goes with a file. */
  editsOnRemove?: (file: DataFile) => Edit[];
}

export function DataFiles({
  bundleId,
  folder,
  asDocuments,
  onAdded,
  renderMore,
  editsOnRemove,
  ...zone
}: DataFilesProps) {
  const {
    data: files = [],
    error,
    isLoading,
  } = useQuery(rpc.tools.files.queryOptions({ input: { bundleId, folder, asDocuments } }));
  const add = useMutation({
    async mutationFn(dropped: File[]) {
      requireDroppable(dropped);
      const readable = await inUtf8(dropped);
      if (readable && (await addFiles(bundleId, folder, readable))) onAdded?.();
    },
  });
  const convert = useMutation({ mutationFn: convertFile });
  const [showsAll, setShowsAll] = useState(false);
  const shown = files.filter((file, index) => showsAll || index < SHOWN_AT_FIRST || file.problem);
  return (
    <>
      <DropZone multiple className={files.length > 0 ? SLIM_DROP_ZONE : undefined} onFiles={add.mutate} {...zone} />
      {(add.isPending || (isLoading && asDocuments)) && <ProgressBar value={null} label="Reading the files" />}
      <ErrorNotice error={error} />
      {files.length > 0 && (
        <ul className="divide-y rounded-lg border bg-surface">
          {shown.map((file) => (
            <li key={file.path} className="flex flex-wrap items-center gap-x-2 py-1 pr-1 pl-3">
              {file.problem ? <CircleAlert className="text-danger" /> : <FileText className="text-muted" />}
              <span className="min-w-24 flex-1 truncate" title={file.name}>
                {file.name}
              </span>
              {file.needsEncoding && (
                <Button size="sm" onClick={() => convert.mutate(file.path)}>
                  Choose its encoding…
                </Button>
              )}
              {renderMore?.(file)}
              <span className="min-w-20 text-right text-xs text-muted tabular-nums">
                {file.passages === undefined ? formatBytes(file.bytes) : plural(file.passages, 'passage')}
              </span>
              <IconButton
                size="sm"
                icon={Trash2}
                label={`Remove ${file.name}`}
                onClick={() => removeData(file.path, file.name, editsOnRemove?.(file))}
              />
              {file.problem && <p className="w-full pb-1 pl-6 text-xs text-danger">{file.problem}</p>}
              {file.leftOut && <p className="w-full pb-1 pl-6 text-xs text-muted">{file.leftOut}</p>}
            </li>
          ))}
        </ul>
      )}
      {shown.length < files.length && (
        <Button variant="ghost" size="sm" className="self-start" onClick={() => setShowsAll(true)}>
          Show all {files.length}
        </Button>
      )}
    </>
  );
}
