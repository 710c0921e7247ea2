import { FolderOpen, FolderPlus, FolderX } from 'lucide-react';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { runCommand } from './commands.ts';

export function NoWorkspace({ error }: { error: Error }) {
  return (
    <EmptyState
      icon={FolderX}
      title="This workspace cannot be opened"
      action={
        <>
          <Button icon={FolderPlus} onClick={() => runCommand('new-workspace')}>
            New workspace
          </Button>
          <Button variant="primary" icon={FolderOpen} onClick={() => runCommand('open-workspace')}>
            Open another
          </Button>
        </>
      }
    >
      {error.message}
    </EmptyState>
  );
}
