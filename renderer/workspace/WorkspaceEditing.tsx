import { Redo2, Undo2 } from 'lucide-react';
import { useCommands } from '../app/commands.ts';
import { travel } from './applyEdits.ts';
import { ClashDialog } from './ClashDialog.tsx';
import { draftKey, useDrafts } from './drafts.ts';

const edit = { group: 'Edit', menu: 'Edit' } as const;

/** What editing needs on every screen. */
export function WorkspaceEditing() {
  useCommands([
    { ...edit, id: 'undo', title: 'Undo', icon: Undo2, shortcut: 'Mod+Z', run: () => travel('undo') },
    { ...edit, id: 'redo', title: 'Redo', icon: Redo2, shortcut: 'Mod+Shift+Z', run: () => travel('redo') },
  ]);
  const clash = useDrafts((drafts) => Object.values(drafts).find(({ progress }) => progress.status === 'clash'));
  return clash?.progress.status === 'clash' && <ClashDialog key={draftKey(clash)} draft={clash} {...clash.progress} />;
}
