import {
  Bot,
  ChevronDown,
  Import,
  type LucideIcon,
  Maximize,
  Minus,
  PackagePlus,
  Plus,
  Redo2,
  Trash2,
  Undo2,
  WandSparkles,
  Workflow,
} from 'lucide-react';
import { Toolbar as Tray } from 'radix-ui';
import type { Ref } from 'react';
import { runCommand, useCommandTable } from '../client/commands.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { SearchInput } from '../ui/Input.tsx';
import { Menu, MenuItem, MenuSeparator } from '../ui/Menu.tsx';
import { isSubmitKey } from '../ui/keys.ts';
import type { Shown } from './useShown.ts';
import { ViewMenus } from './ViewMenus.tsx';

const trayClass = 'pointer-events-auto flex rounded-lg border bg-raised p-0.5 shadow-card';

function CommandButton({ id, icon }: { id: string; icon: LucideIcon }) {
  const command = useCommandTable().find((candidate) => candidate.id === id);
  return (
    <Tray.Button asChild onClick={() => runCommand(id)}>
      <IconButton size="sm" icon={icon} label={command?.title ?? id} shortcut={command?.shortcut} data-repeats />
    </Tray.Button>
  );
}

interface ToolbarProps {
  shown: Shown;
  search: string;
  searchRef: Ref<HTMLInputElement>;
  matches?: number;
  onSearch: (search: string) => void;
  onNextMatch: () => void;
  onLeaveSearch: () => void;
}

export function Toolbar({ shown, search, searchRef, matches, onSearch, onNextMatch, onLeaveSearch }: ToolbarProps) {
  const add = (
    <Button variant="primary" icon={Plus} className="pointer-events-auto pr-2">
      New <ChevronDown className="size-3.5!" />
    </Button>
  );
  return (
    <div className="pointer-events-none absolute inset-x-3 top-3 z-10 flex items-center gap-2">
      <Menu trigger={add} align="start">
        <MenuItem icon={Bot} shortcut="A" onSelect={() => runCommand('new-agent')}>
          Agent
        </MenuItem>
        <MenuItem icon={PackagePlus} shortcut="B" onSelect={() => runCommand('new-bundle')}>
          Bundle
        </MenuItem>
        <MenuItem icon={Workflow} shortcut="W" onSelect={() => runCommand('new-workflow')}>
          Workflow
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={WandSparkles} onSelect={() => runCommand('import-describe')}>
          Describe a bundle…
        </MenuItem>
        <MenuItem icon={Import} onSelect={() => runCommand('import')}>
          Import…
        </MenuItem>
        <MenuItem icon={Trash2} onSelect={() => runCommand('deleted')}>
          Restore something deleted…
        </MenuItem>
      </Menu>
      <SearchInput
        ref={searchRef}
        label="Find on the canvas"
        value={search}
        className="pointer-events-auto w-52 min-w-24 rounded-md shadow-card"
        onChange={({ target }) => onSearch(target.value)}
        onKeyDown={(event) => {
          if (isSubmitKey(event)) onNextMatch();
          if (event.key === 'Escape') onLeaveSearch();
        }}
      />
      <span role="status" className="rounded-md bg-app px-1.5 py-0.5 text-xs whitespace-nowrap text-muted empty:hidden">
        {matches !== undefined && `${matches || 'Nothing'} found`}
      </span>
      <div className={`${trayClass} ml-auto min-w-0`}>
        <ViewMenus shown={shown} />
      </div>
      <Tray.Root aria-label="Undo and view" className="flex gap-2">
        <div className={trayClass}>
          <CommandButton id="undo" icon={Undo2} />
          <CommandButton id="redo" icon={Redo2} />
        </div>
        <div className={trayClass}>
          <CommandButton id="zoom-out" icon={Minus} />
          <CommandButton id="zoom-in" icon={Plus} />
          <CommandButton id="fit" icon={Maximize} />
          <CommandButton id="tidy" icon={WandSparkles} />
        </div>
      </Tray.Root>
    </div>
  );
}
