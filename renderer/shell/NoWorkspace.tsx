import { Folder, FolderOpen, FolderPlus, FolderX, RotateCw } from 'lucide-react';
import { runCommand } from '../client/commands.ts';
import { useAppState } from '../client/useAppState.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { ListButton } from '../ui/Layout.tsx';
import { showError } from '../ui/toast.ts';
import { folderName, openWorkspace } from './folders.ts';

function RecentWorkspaces() {
  const state = useAppState();
  const others = state?.recent.filter((path) => path !== state.root) ?? [];
  if (others.length === 0) return null;
  return (
    <ul aria-label="Recent workspaces" className="mt-4 w-full rounded-lg border bg-surface p-1">
      {others.map((path) => (
        <li key={path}>
          <ListButton onClick={() => void openWorkspace(path).catch(showError)}>
            <Folder className="text-muted" />
            <span className="font-medium whitespace-nowrap">{folderName(path)}</span>
            <span className="min-w-0 flex-1 truncate text-right text-xs text-muted">{path}</span>
          </ListButton>
        </li>
      ))}
    </ul>
  );
}

export function NoWorkspace({ error }: { error: Error }) {
  const action = (
    <div className="flex w-md flex-wrap justify-center gap-2">
      <Button icon={RotateCw} onClick={() => location.reload()}>
        Try again
      </Button>
      <Button icon={FolderPlus} onClick={() => runCommand('new-workspace')}>
        New workspace
      </Button>
      <Button variant="primary" icon={FolderOpen} onClick={() => runCommand('open-workspace')}>
        Open another
      </Button>
      <RecentWorkspaces />
    </div>
  );
  return (
    <EmptyState icon={FolderX} title="This workspace cannot be opened" action={action}>
      {error.message}
    </EmptyState>
  );
}
