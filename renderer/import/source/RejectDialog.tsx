import { useState } from 'react';
import { type Onboarding, recommend } from '#shared/exchange/onboarding.ts';
import { freshId } from '#shared/workspace/ids.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field } from '../../ui/Field.tsx';
import { download } from '../../ui/files.ts';
import { Textarea } from '../../ui/Input.tsx';

function report({ name, job: { model }, documents, candidates }: Onboarding, reasons: string): string {
  const failures = candidates
    .filter(({ outcome }) => outcome === 'failed')
    .map(({ question, answer, response, document, reason }) =>
      [`## ${question}`, `Expected, from ${document}: ${answer}`, `The agent said: ${response ?? ''}`, reason].join(
        '\n\n',
      ),
    );
  const method = `Tested ${documents.join(', ')} with questions written by ${model}.`;
  return `${[`# Rejected: ${name}`, reasons.trim(), method, ...failures].join('\n\n')}\n`;
}

interface RejectDialogProps {
  onboarding: Onboarding;
  onClose: () => void;
  onReject: () => void;
}

export function RejectDialog({ onboarding, onClose, onReject }: RejectDialogProps) {
  const { verdict, reasons: found } = recommend(onboarding);
  const [reasons, setReasons] = useState(verdict === 'reject' ? found.join('\n') : '');
  const saveAndReject = () => {
    download(`${freshId(onboarding.name, [])}-rejected.md`, report(onboarding, reasons));
    onReject();
  };
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Reject ${onboarding.name}`}
      description="Nothing is added to the workspace. The report gives whoever owns the documents your reasons and the failed questions."
      footer={
        <>
          <Button onClick={onReject}>Reject without a report</Button>
          <Button variant="primary" disabled={!reasons.trim()} onClick={saveAndReject}>
            Reject and save the report
          </Button>
        </>
      }
    >
      <Field label="Reasons">
        <Textarea value={reasons} onChange={({ target }) => setReasons(target.value)} className="min-h-28" />
      </Field>
    </Dialog>
  );
}
