import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { Field } from './Field.tsx';
import { Input } from './Input.tsx';
import { ErrorNotice } from './Notice.tsx';

interface NoteDialogProps {
  title: string;
  description: string;
  label: string;
  hint?: string;
  action: string;
  optional?: boolean;
  onSubmit: (note: string) => Promise<unknown>;
  onClose: () => void;
}

/** A decision that goes on record with a written note. */
export function NoteDialog({ title, description, label, hint, action, optional, onSubmit, onClose }: NoteDialogProps) {
  const [note, setNote] = useState('');
  const submit = useMutation({
    mutationFn: () => onSubmit(note.trim()),
    onSuccess: onClose,
    meta: { inlineError: true },
  });
  const footer = (
    <Button type="submit" variant="primary" disabled={!optional && !note.trim()} busy={submit.isPending}>
      {action}
    </Button>
  );
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={title}
      description={description}
      onSubmit={() => submit.mutate()}
      footer={footer}
    >
      <Field label={label} hint={hint}>
        <Input value={note} onChange={({ target }) => setNote(target.value)} />
      </Field>
      <ErrorNotice error={submit.error} />
    </Dialog>
  );
}
