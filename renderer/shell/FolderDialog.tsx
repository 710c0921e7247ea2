import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { desktop } from '../client/desktop.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Field } from '../ui/Field.tsx';
import { Input } from '../ui/Input.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Segmented } from '../ui/Toggles.tsx';
import { createWorkspace, openWorkspace, useFolderDialog } from './folders.ts';

const STARTS = [
  { value: 'starter', label: 'Starter agents and bundles' },
  { value: 'empty', label: 'Empty' },
] as const;

function FolderForm({ isNew }: { isNew: boolean }) {
  const [path, setPath] = useState('');
  const [from, setFrom] = useState<'starter' | 'empty'>('starter');
  const submit = useMutation({
    mutationFn: () => (isNew ? createWorkspace(path, from) : openWorkspace(path)),
    meta: { inlineError: true },
  });
  const browse = async () => setPath((await desktop?.choosePath('folder', 'Choose a folder')) ?? path);
  return (
    <Dialog
      open
      onOpenChange={() => useFolderDialog.setState(null, true)}
      title={isNew ? 'New workspace' : 'Open workspace'}
      description="A workspace is a folder of plain files that your team can keep in git."
      onSubmit={() => submit.mutate()}
      footer={
        <Button type="submit" variant="primary" disabled={!path.trim()} busy={submit.isPending}>
          {isNew ? 'Create' : 'Open'}
        </Button>
      }
    >
      <Field label="Folder" hint="A full path, or one inside your home folder.">
        <div className="flex gap-2">
          <Input value={path} onChange={({ target }) => setPath(target.value)} placeholder="Documents/Support agents" />
          {desktop && <Button onClick={browse}>Browse…</Button>}
        </div>
      </Field>
      {isNew && <Segmented label="Start from" value={from} options={STARTS} onChange={setFrom} />}
      <ErrorNotice error={submit.error} />
    </Dialog>
  );
}

export function FolderDialog() {
  const purpose = useFolderDialog();
  return purpose && <FolderForm isNew={purpose === 'create'} />;
}
