import { useMutation, useQuery } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { CASE_COUNT } from '#shared/drafts/draft.ts';
import { api, rpc } from '../client/api.ts';
import { useKeptDraft } from '../client/kept-drafts.ts';
import { FileChooser } from '../import/FileChooser.tsx';
import { FlowHeader } from '../import/FlowHeader.tsx';
import { DocumentList } from '../import/source/DocumentsForm.tsx';
import { type Choice, type ChosenFile, usableFiles, useUpload } from '../import/upload.ts';
import { Field } from '../ui/Field.tsx';
import { Textarea } from '../ui/Input.tsx';
import { Page } from '../ui/Layout.tsx';
import { Loading } from '../ui/Progress.tsx';
import { DraftReview } from './DraftReview.tsx';
import { SpendFields, type Spending } from './SpendFields.tsx';

const EXAMPLE =
  'Helps library members with their loans. They can look up a loan and renew it, but not once it is overdue. Never waive a fine.';

function Setup({ description, onChange }: { description: string; onChange: (text: string) => void }) {
  const [files, setFiles] = useState<ChosenFile[]>([]);
  const [count, setCount] = useState<number>(CASE_COUNT.withBundle);
  const request = { kind: 'bundle', description, count } as const;
  const spending = useRef<Spending>(null);
  const begin = (upload?: string) => api.drafts.start({ request, model: '', ...spending.current, upload });
  const plain = useMutation({ mutationFn: () => begin(), meta: { inlineError: true } });
  const withFiles = useUpload(({ id }) => begin(id));
  const add = useMutation({
    mutationFn: async (chosen: Choice) => usableFiles([...files, ...(await chosen)]),
    onSuccess: setFiles,
    meta: { inlineError: true },
  });
  return (
    <>
      <FlowHeader flow="describe" />
      <Page className="gap-5">
        <Field
          label="What should the bundle do?"
          hint="A model drafts the instructions, tools, sample records and cases, and tries them. Nothing is saved until you accept."
        >
          <Textarea
            autoFocus
            className="min-h-28"
            placeholder={EXAMPLE}
            value={description}
            onChange={({ target }) => onChange(target.value)}
          />
        </Field>
        <FileChooser
          uploader={{ send: add.mutate, share: withFiles.share, error: add.error }}
          label="Drop files for it, if you have any"
          hint="Documents become a search, and tables or JSON its records. Parts of them go to the model."
        />
        {files.length > 0 && <DocumentList files={files} onChange={setFiles} />}
        <SpendFields
          request={request}
          onCount={setCount}
          label="Draft and try it"
          disabled={!description.trim()}
          busy={plain.isPending || withFiles.share !== null}
          error={plain.error ?? withFiles.error}
          onStart={(chosen) => {
            spending.current = chosen;
            if (files.length > 0) withFiles.send(files);
            else plain.mutate();
          }}
        />
      </Page>
    </>
  );
}

/** The description stays after a draft is discarded, so that it can be improved. */
export function DescribeFlow() {
  const [description, setDescription] = useKeptDraft('describe-bundle', '');
  const { data: draft, isPending } = useQuery(rpc.drafts.waiting.queryOptions({ input: { kind: 'bundle' } }));
  if (isPending) return <Loading />;
  if (!draft) return <Setup description={description} onChange={setDescription} />;
  return <DraftReview key={draft.job.id} flow="describe" draft={draft} onAccepted={() => setDescription('')} />;
}
