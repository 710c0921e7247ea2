import { useMutation } from '@tanstack/react-query';
import { Ellipsis, Pencil, Pin, PinOff, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ThreadSummary } from '#shared/runs/thread.ts';
import { api, rpc } from '../client/api.ts';
import type { Command } from '../client/commands.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Field } from '../ui/Field.tsx';
import { Input } from '../ui/Input.tsx';
import { Menu, MenuItem } from '../ui/Menu.tsx';
import { showError } from '../ui/toast.ts';
import { deleteThread, titleOf } from './actions.ts';

function RenameDialog({ thread, onClose }: { thread: ThreadSummary; onClose: () => void }) {
  const [title, setTitle] = useState(thread.title);
  const update = useMutation(rpc.threads.update.mutationOptions({ onSuccess: onClose }));
  const submit = (
    <Button type="submit" variant="primary" disabled={!title.trim()}>
      Rename
    </Button>
  );
  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="sm"
      title="Rename the thread"
      footer={submit}
      onSubmit={() => update.mutate({ id: thread.id, title })}
    >
      <Field label="Title">
        <Input value={title} onChange={({ target }) => setTitle(target.value)} />
      </Field>
    </Dialog>
  );
}

/** What can be done with any thread, for its menu and the palette. Render `dialog`. */
export function useThreadCommands(thread: ThreadSummary): { commands: Command[]; dialog: ReactNode } {
  const [isRenaming, setRenaming] = useState(false);
  const { id, pinned } = thread;
  const commands = [
    { id: 'rename-thread', title: 'Rename thread', icon: Pencil, run: () => setRenaming(true) },
    {
      id: 'pin-thread',
      title: pinned ? 'Unpin thread' : 'Pin thread',
      icon: pinned ? PinOff : Pin,
      run: () => api.threads.update({ id, pinned: !pinned }),
    },
    { id: 'delete-thread', title: 'Delete thread', icon: Trash2, run: () => deleteThread(thread) },
  ];
  return {
    commands: commands.map((command) => ({ ...command, group: 'Thread' })),
    dialog: isRenaming && <RenameDialog thread={thread} onClose={() => setRenaming(false)} />,
  };
}

export function ThreadMenu({
  thread,
  commands,
  className,
}: {
  thread: ThreadSummary;
  commands: Command[];
  className?: string;
}) {
  const trigger = (
    <Button
      variant="ghost"
      size="sm"
      icon={Ellipsis}
      aria-label={`Actions for ${titleOf(thread)}`}
      className={className}
    />
  );
  return (
    <Menu trigger={trigger}>
      {commands.map(({ id, title, icon, disabled, run }) => (
        <MenuItem
          key={id}
          icon={icon}
          disabled={disabled}
          danger={icon === Trash2}
          onSelect={() => void Promise.try(run).catch(showError)}
        >
          {title}
        </MenuItem>
      ))}
    </Menu>
  );
}
