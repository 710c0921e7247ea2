import { useMutation } from '@tanstack/react-query';
import { FilePlus2 } from 'lucide-react';
import { useState } from 'react';
import type { ModelsOverview } from '#shared/api/models.ts';
import { formatBytes } from '#shared/format.ts';
import type { LocalModel } from '#shared/models/built-in.ts';
import { rpc } from '../client/api.ts';
import { desktop } from '../client/desktop.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Field } from '../ui/Field.tsx';
import { Input } from '../ui/Input.tsx';
import { Card, Section } from '../ui/Layout.tsx';
import { LocalModelRow } from './LocalModelRow.tsx';

export function AddFileButton({ size }: { size?: 'sm' }) {
  const [path, setPath] = useState<string>();
  const add = useMutation(
    rpc.models.addFile.mutationOptions({ meta: { inlineError: true }, onSuccess: () => setPath(undefined) }),
  );
  const browse = async () => {
    const chosen = await desktop?.choosePath('file', 'Choose a GGUF model');
    if (chosen) setPath(chosen);
  };
  return (
    <>
      <Button
        size={size}
        icon={FilePlus2}
        onClick={() => {
          add.reset();
          setPath('');
        }}
      >
        Add a GGUF file
      </Button>
      <Dialog
        open={path !== undefined}
        onOpenChange={() => setPath(undefined)}
        title="Add a GGUF file"
        description="Any chat or embedding model that llama.cpp runs. The file stays where it is."
        onSubmit={() => path && add.mutate({ path })}
        footer={
          <Button type="submit" variant="primary" disabled={!path?.trim()} busy={add.isPending}>
            Add model
          </Button>
        }
      >
        <Field label="Path of the file" error={add.error?.message}>
          <div className="flex gap-2">
            <Input autoFocus spellCheck={false} value={path ?? ''} onChange={({ target }) => setPath(target.value)} />
            {desktop && <Button onClick={browse}>Browse…</Button>}
          </div>
        </Field>
      </Dialog>
    </>
  );
}

export function LocalModels({ overview: { localModels, memory } }: { overview: ModelsOverview }) {
  const [deleting, setDeleting] = useState<LocalModel>();
  const remove = useMutation(rpc.models.removeLocalModel.mutationOptions({ onSuccess: () => setDeleting(undefined) }));
  return (
    <Section
      title="On this computer"
      hint={`No key, and nothing leaves this computer. It has ${formatBytes(memory)} of memory.`}
      actions={<AddFileButton />}
    >
      <Card>
        <ul className="divide-y">
          {localModels.map((model) => (
            <LocalModelRow
              key={model.id}
              model={model}
              memory={memory}
              onRemove={() => (model.isOwnFile ? remove.mutate({ id: model.id }) : setDeleting(model))}
            />
          ))}
        </ul>
      </Card>
      <Dialog
        open={deleting !== undefined}
        onOpenChange={() => setDeleting(undefined)}
        size="sm"
        title={`Delete ${deleting?.name}?`}
        description={`To use it again, you would download ${formatBytes(deleting?.bytes ?? 0)}.`}
        footer={
          <Button variant="danger" onClick={() => deleting && remove.mutate({ id: deleting.id })}>
            Delete download
          </Button>
        }
      />
    </Section>
  );
}
