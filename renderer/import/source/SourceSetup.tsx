import { useMutation } from '@tanstack/react-query';
import { FileText } from 'lucide-react';
import { useState } from 'react';
import { ONBOARDING_QUESTIONS } from '#shared/exchange/onboarding.ts';
import { plural } from '#shared/format.ts';
import { DEFAULT_MODEL } from '#shared/workspace/agent.ts';
import { rpc } from '../../app/api.ts';
import { ModelPicker } from '../../models/ModelPicker.tsx';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../ui/Field.tsx';
import { Input, NumberInput } from '../../ui/Input.tsx';
import { Card, Page, Section } from '../../ui/Layout.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { FileChooser } from '../FileChooser.tsx';
import { FlowHeader } from '../FlowHeader.tsx';
import { type Upload, useUpload } from '../upload.ts';
import { Steps } from './Steps.tsx';

const LISTED_FILES = 5;
const { least, usual, most } = ONBOARDING_QUESTIONS;

export function SourceSetup() {
  const [upload, setUpload] = useState<Upload>();
  const [name, setName] = useState('');
  const [model, setModel] = useState(DEFAULT_MODEL);
  const [questions, setQuestions] = useState<number | undefined>(usual);
  const uploader = useUpload(setUpload);
  const start = useMutation(rpc.exchange.onboarding.start.mutationOptions({ meta: { inlineError: true } }));
  const files = upload?.files ?? [];
  return (
    <>
      <FlowHeader flow="source" />
      <Page className="gap-6">
        <Steps current={0} />
        <Section
          title="Do these documents help?"
          hint="A model picks passages and asks a question that only each one answers. Nothing is saved until you accept the source."
        >
          <FileChooser
            uploader={uploader}
            folders
            label="Drop documents, or choose them"
            hint="PDF, Word, Markdown or text"
          />
          {files.length > 0 && (
            <Card role="list" aria-label="Documents" className="flex flex-col gap-1.5 px-3 py-2.5">
              {files.slice(0, LISTED_FILES).map((file) => (
                <div key={file} role="listitem" className="flex items-center gap-2">
                  <FileText className="text-muted" />
                  <span className="truncate">{file}</span>
                </div>
              ))}
              {files.length > LISTED_FILES && (
                <div role="listitem" className="text-muted">
                  and {plural(files.length - LISTED_FILES, 'more file')}
                </div>
              )}
            </Card>
          )}
        </Section>
        <div className="grid grid-cols-[1fr_1fr_7rem] items-start gap-3">
          <Field label="Name of the source">
            <Input value={name} placeholder="Travel policy" onChange={({ target }) => setName(target.value)} />
          </Field>
          <Field label="Model">
            <ModelPicker value={model} onChange={setModel} />
          </Field>
          <Field label="Questions">
            <NumberInput min={least} max={most} value={questions} onChange={setQuestions} />
          </Field>
        </div>
        <ErrorNotice error={start.error} />
        <div className="flex items-center gap-3">
          <Button
            variant="primary"
            disabled={!upload || !name.trim() || !questions}
            busy={start.isPending}
            onClick={() => upload && questions && start.mutate({ upload: upload.id, name, model, questions })}
          >
            Test this source
          </Button>
          <span className="text-xs text-muted">
            Passages of the documents go to this model, in about five calls a question.
          </span>
        </div>
      </Page>
    </>
  );
}
