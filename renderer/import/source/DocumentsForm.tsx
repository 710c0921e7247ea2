import { useMutation } from '@tanstack/react-query';
import { FileText, X } from 'lucide-react';
import { useState } from 'react';
import type { SourceRef } from '#shared/api/sourcing.ts';
import { ONBOARDING_QUESTIONS } from '#shared/exchange/onboarding.ts';
import { formatBytes, plural } from '#shared/format.ts';
import type { Cap } from '#shared/jobs/job.ts';
import { DEFAULT_MODEL } from '#shared/workspace/agent.ts';
import { api } from '../../client/api.ts';
import { CapFields } from '../../jobs/CapFields.tsx';
import { ModelPicker } from '../../models/ModelPicker.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Field } from '../../ui/Field.tsx';
import { Input, NumberInput } from '../../ui/Input.tsx';
import { Card, Section } from '../../ui/Layout.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Select } from '../../ui/Select.tsx';
import { useWorkspace } from '../../workspace/useWorkspace.ts';
import { FileChooser } from '../FileChooser.tsx';
import { type Choice, type ChosenFile, usableFiles, useUpload } from '../upload.ts';
import { Estimate } from './Estimate.tsx';

const LISTED_FILES = 100;
const { least, usual, most } = ONBOARDING_QUESTIONS;

export function DocumentList({ files, onChange }: { files: ChosenFile[]; onChange: (files: ChosenFile[]) => void }) {
  return (
    <Card role="list" aria-label="Documents" className="max-h-40 overflow-y-auto py-1">
      {files.slice(0, LISTED_FILES).map((file) => (
        <div key={file.path} role="listitem" className="flex items-center gap-2 pr-1.5 pl-3">
          <FileText className="text-muted" />
          <span className="flex-1 truncate">{file.path}</span>
          <span className="text-xs text-muted tabular-nums">{formatBytes(file.content.size)}</span>
          <IconButton
            label={`Remove ${file.path}`}
            icon={X}
            size="sm"
            onClick={() => onChange(files.filter((other) => other !== file))}
          />
        </div>
      ))}
      {files.length > LISTED_FILES && (
        <div role="listitem" className="px-3 py-1 text-muted">
          and {plural(files.length - LISTED_FILES, 'more file')}
        </div>
      )}
    </Card>
  );
}

/** The folder or the file that came first. */
function suggestedName([first]: ChosenFile[]): string {
  const [top = ''] = first?.path.split('/') ?? [];
  return top
    .replace(/\.\w+$/, '')
    .replace(/[-_]+/g, ' ')
    .slice(0, 100);
}

export function DocumentsForm({ onStarted }: { onStarted: (source: SourceRef) => void }) {
  const [files, setFiles] = useState<ChosenFile[]>([]);
  const [typedName, setTypedName] = useState<string>();
  const { agents } = useWorkspace();
  const [agent, setAgent] = useState(agents.at(0)?.id);
  const [model, setModel] = useState(DEFAULT_MODEL);
  const [questions, setQuestions] = useState<number | undefined>(usual);
  const [cap, setCap] = useState<Cap>();
  const name = typedName ?? suggestedName(files);
  const add = useMutation({
    mutationFn: async (chosen: Choice) => usableFiles([...files, ...(await chosen)]),
    onSuccess: setFiles,
    meta: { inlineError: true },
  });
  const start = useUpload(({ id }) =>
    api.exchange.sourcing
      .addDocuments({ upload: id, name, agent, model, questions: questions ?? usual, cap })
      .then(onStarted),
  );
  return (
    <>
      <Section
        title="Do these documents help?"
        hint="A model writes questions from their passages. If enough pass, the documents become a bundle with its suite."
      >
        <FileChooser
          uploader={{ send: add.mutate, share: start.share, error: add.error }}
          folders
          label="Drop documents, or choose them"
          hint="PDF, Word, Markdown or text"
        />
        {files.length > 0 && <DocumentList files={files} onChange={setFiles} />}
      </Section>
      <div className="grid grid-cols-3 items-start gap-3">
        <Field label="Name of the source">
          <Input
            value={name}
            maxLength={100}
            placeholder="Travel policy"
            onChange={({ target }) => setTypedName(target.value)}
          />
        </Field>
        <Field label="Test on the agent">
          <Select
            value={agent ?? ''}
            options={[
              { value: '', label: 'One with only this source' },
              ...agents.map((each) => ({ value: each.id, label: each.name })),
            ]}
            onChange={(id) => setAgent(id || undefined)}
          />
        </Field>
        <Field label={agent ? 'Model that writes the questions' : 'Model'}>
          <ModelPicker value={model} onChange={setModel} />
        </Field>
        <Field label="Questions">
          <NumberInput min={least} max={most} value={questions} onChange={setQuestions} />
        </Field>
        <CapFields cap={cap} onChange={setCap} />
      </div>
      <ErrorNotice error={start.error} />
      <div className="flex items-center gap-3">
        <Button
          variant="primary"
          disabled={files.length === 0 || !name.trim() || !questions}
          busy={start.share !== null}
          onClick={() => start.send(files)}
        >
          Test this source
        </Button>
        <Estimate of={{ work: 'onboarding', model, agent, questions: questions ?? usual }}>
          Passages of the documents go there.
        </Estimate>
      </div>
    </>
  );
}
