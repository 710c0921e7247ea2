import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { requireSize } from '#shared/exchange/limits.ts';
import { plural } from '#shared/format.ts';
import { definitionName } from '#shared/tools/describe.ts';
import { toolCountWarning, type ToolImport, type ToolImportReport } from '#shared/tools/import.ts';
import { api } from '../../client/api.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { DropZone } from '../../ui/DropZone.tsx';
import { Field } from '../../ui/Field.tsx';
import { toBase64 } from '../../ui/files.ts';
import { Input, Textarea } from '../../ui/Input.tsx';
import { ErrorNotice, Notice } from '../../ui/Notice.tsx';
import { Loading } from '../../ui/Progress.tsx';
import { useSettled } from '../../ui/useSettled.ts';
import { changeWorkspace, offerUndo } from '../../workspace/applyEdits.ts';
import { inUtf8 } from '../../workspace/choose-encoding.ts';
import { FORMATS } from './formats.ts';
import { ToolChoice } from './ToolChoice.tsx';

const PAUSE_MS = 250;
const SKIPPED_OPEN = 3;

interface ImportToolsProps {
  format: ToolImport['format'];
  bundleId: string;
  onClose: () => void;
  onImported: () => void;
}

function Skipped({ items }: { items: ToolImportReport['skipped'] }) {
  if (items.length === 0) return null;
  return (
    <details open={items.length <= SKIPPED_OPEN} className="rounded-lg bg-sunken px-3 py-2">
      <summary className="cursor-pointer font-medium">{items.length} cannot be imported</summary>
      <ul className="mt-1 flex flex-col gap-0.5 text-xs text-muted">
        {items.map(({ item, reason }, index) => (
          <li key={index}>
            <span className="font-mono text-ink">{item}</span> {reason}
          </li>
        ))}
      </ul>
    </details>
  );
}

export function ImportToolsDialog({ format, bundleId, onClose, onImported }: ImportToolsProps) {
  const { label, noun, description, example } = FORMATS[format];
  const [file, setFile] = useState<File>();
  const [pasted, setPasted] = useState('');
  const [server, setServer] = useState('');
  const [leftOut, setLeftOut] = useState<ReadonlySet<string>>(new Set());
  const hasSource = file !== undefined || pasted.trim() !== '';

  const choose = useMutation({
    async mutationFn(dropped: File[]) {
      for (const { name, size } of dropped) requireSize(name, size);
      setFile((await inUtf8(dropped))?.[0]);
    },
    meta: { inlineError: true },
  });
  const send = async (more: Partial<ToolImport>) => {
    const base64 = await toBase64(file ?? new Blob([pasted]));
    return api.tools.import({ format, name: file?.name ?? 'Pasted text', base64, bundle: bundleId, server, ...more });
  };
  const preview = useQuery({
    queryKey: [
      'tool-import',
      useId(),
      file?.name,
      file?.lastModified,
      useSettled(pasted, PAUSE_MS),
      useSettled(server, PAUSE_MS),
    ],
    queryFn: () => send({ dryRun: true }),
    enabled: hasSource,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const report = hasSource && !preview.error ? preview.data : undefined;
  const only = report?.tools.map(definitionName).filter((name) => !leftOut.has(name)) ?? [];
  const run = useMutation({
    mutationFn: () => changeWorkspace(() => send({ only })),
    meta: { inlineError: true },
    onSuccess: ({ tools }) => {
      offerUndo(`Imported ${plural(tools.length, noun)}`);
      onImported();
      onClose();
    },
  });
  const warnings = report ? [...report.warnings, ...toolCountWarning(report.toolsBefore + only.length)] : [];
  const moved = report?.secrets.filter((secret) => secret.moved).map(({ name }) => name) ?? [];

  return (
    <Dialog
      open
      size="lg"
      title={`Import: ${label}`}
      description={description}
      onOpenChange={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" disabled={only.length === 0} busy={run.isPending} onClick={() => run.mutate()}>
            {only.length > 0 ? `Import ${plural(only.length, noun)}` : 'Import'}
          </Button>
        </>
      }
    >
      {file ? (
        <Notice
          action={
            <Button size="sm" onClick={() => setFile(undefined)}>
              Choose another
            </Button>
          }
        >
          {file.name}
        </Notice>
      ) : (
        <div className="flex gap-3">
          <Textarea
            aria-label="Paste it here"
            placeholder={`Paste it here\n\n${example}`}
            spellCheck={false}
            className="field-sizing-fixed h-32 flex-2 font-mono text-xs"
            value={pasted}
            onChange={({ target }) => setPasted(target.value)}
          />
          <DropZone label="Or drop a file" className="flex-1 justify-center" onFiles={choose.mutate} />
        </div>
      )}
      {format === 'openapi' && hasSource && (
        <Field label="Server address" hint="Leave it empty to use the document’s own.">
          <Input
            placeholder="https://api.example.com/v1"
            value={server}
            onChange={({ target }) => setServer(target.value)}
          />
        </Field>
      )}
      {preview.isLoading && <Loading label="Reading" />}
      <ErrorNotice error={hasSource ? (preview.error ?? run.error) : choose.error} />
      {report && <ToolChoice tools={report.tools} leftOut={leftOut} onChange={setLeftOut} />}
      {moved.length > 0 && <Notice tone="accent">Kept as secrets, outside the workspace: {moved.join(', ')}</Notice>}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      {report && <Skipped items={report.skipped} />}
    </Dialog>
  );
}
