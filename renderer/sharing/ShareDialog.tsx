import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { Check, Download } from 'lucide-react';
import { useState } from 'react';
import { type Include, SHARE_FORMATS, type ShareFormat, type ShareKind } from '#shared/api/sharing.ts';
import { formatBytes } from '#shared/format.ts';
import { rpc } from '../client/api.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { download } from '../ui/files.ts';
import { Section } from '../ui/Layout.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Checkbox, Segmented } from '../ui/Toggles.tsx';
import { SendOtlp } from './SendOtlp.tsx';

const FORMATS: Record<ShareFormat, { label: string; hint: string }> = {
  html: { label: 'Web page', hint: 'One file to mail. It opens in any browser and works offline.' },
  json: { label: 'JSON', hint: 'For scripts and other tools.' },
  otlp: { label: 'OpenTelemetry', hint: 'OTLP spans with the GenAI conventions, to save or to send to a collector.' },
  csv: { label: 'CSV', hint: 'For spreadsheets. Text that starts like a formula stays text.' },
  junit: { label: 'JUnit', hint: 'For the test report of a CI job.' },
  markdown: { label: 'Markdown', hint: 'For a pull request or a wiki.' },
};

const OPTIONS: { key: keyof Include; label: string; hint: string }[] = [
  { key: 'prompts', label: 'Prompts', hint: 'The system prompt and the bundles’ instructions' },
  { key: 'toolData', label: 'Tool data', hint: 'Arguments, results, cited passages and drafted documents' },
];

interface ShareDialogProps {
  kind: ShareKind;
  id: string;
  open: boolean;
  onOpenChange: (open: boolean) => void;
}

function OpenShareDialog({ kind, id, onOpenChange }: Omit<ShareDialogProps, 'open'>) {
  const [format, setFormat] = useState<ShareFormat>('html');
  const [include, setInclude] = useState<Include>({ prompts: false, toolData: true });
  const input = { kind, id, format, include };
  const { data, error } = useQuery(
    rpc.sharing.describe.queryOptions({ input, gcTime: 0, placeholderData: keepPreviousData }),
  );
  const save = useMutation(rpc.sharing.file.mutationOptions({ onSuccess: ({ name, text }) => download(name, text) }));
  const footer = (
    <>
      <span className="min-w-0 flex-1 truncate text-muted">{data && `${data.name} · ${formatBytes(data.bytes)}`}</span>
      <Button
        variant="primary"
        icon={Download}
        busy={save.isPending}
        disabled={!!error}
        onClick={() => save.mutate(input)}
      >
        Save file
      </Button>
    </>
  );
  return (
    <Dialog
      open
      onOpenChange={onOpenChange}
      title={`Share this ${kind === 'eval' ? 'eval report' : kind}`}
      footer={footer}
    >
      <div className="flex flex-col gap-2">
        <Segmented
          label="Format"
          className="w-full"
          value={format}
          options={SHARE_FORMATS[kind].map((value) => ({ value, label: FORMATS[value].label }))}
          onChange={setFormat}
        />
        <p className="text-muted">{FORMATS[format].hint}</p>
      </div>
      <Section title="Include">
        {OPTIONS.map(({ key, label, hint }) => (
          <Checkbox
            key={key}
            checked={include[key]}
            onChange={(checked) => setInclude({ ...include, [key]: checked })}
            label={
              <>
                {label} <span className="ml-1 text-muted">{hint}</span>
              </>
            }
          />
        ))}
      </Section>
      <ErrorNotice error={error} />
      <Section title="What is in the file">
        <ul aria-label="What is in the file" className="flex min-h-24 flex-col gap-1 rounded-lg bg-sunken px-3 py-2.5">
          {data?.contents.map((line) => (
            <li key={line} className="flex gap-2">
              <Check className="mt-0.5 text-faint" />
              {line}
            </li>
          ))}
        </ul>
        {!(include.prompts && include.toolData) && (
          <p className="text-xs text-muted">Messages are shared as written, with anything that they quote.</p>
        )}
      </Section>
      {format === 'otlp' && <SendOtlp id={id} include={include} />}
    </Dialog>
  );
}

export function ShareDialog({ open, ...rest }: ShareDialogProps) {
  return open && <OpenShareDialog {...rest} />;
}
