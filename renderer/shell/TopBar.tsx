import { useQuery } from '@tanstack/react-query';
import {
  CalendarClock,
  ChevronsUpDown,
  Folder,
  FolderOpen,
  FolderPlus,
  Presentation,
  Search,
  Settings,
} from 'lucide-react';
import { rpc } from '../client/api.ts';
import { runCommand } from '../client/commands.ts';
import { useRoute } from '../client/route.ts';
import { useAppState } from '../client/useAppState.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { cn } from '../ui/cn.ts';
import { Kbd } from '../ui/Kbd.tsx';
import logo from '../ui/logo.svg';
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '../ui/Menu.tsx';
import { showError } from '../ui/toast.ts';
import { SaveStatus } from '../workspace/SaveStatus.tsx';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { DESTINATIONS } from './destinations.ts';
import { folderName, openWorkspace } from './folders.ts';

export const barClass = 'flex h-12 shrink-0 items-center gap-2 border-b bg-surface px-2.5';

function WorkspaceMenu() {
  const { name, root } = useWorkspace();
  const others = useAppState()?.recent.filter((path) => path !== root) ?? [];
  const trigger = (
    <Button variant="ghost" aria-label={`Workspace: ${name}`} className="max-w-56 gap-2 px-1.5 font-semibold text-ink">
      <img src={logo} alt="" className="size-5" />
      <span className="truncate">{name}</span>
      <ChevronsUpDown className="size-3.5 text-faint" />
    </Button>
  );
  return (
    <Menu trigger={trigger} align="start">
      <MenuItem icon={FolderPlus} onSelect={() => runCommand('new-workspace')}>
        New workspace…
      </MenuItem>
      <MenuItem icon={FolderOpen} shortcut="Mod+O" onSelect={() => runCommand('open-workspace')}>
        Open workspace…
      </MenuItem>
      {others.length > 0 && (
        <>
          <MenuSeparator />
          <MenuLabel>Recent</MenuLabel>
        </>
      )}
      {others.map((path) => (
        <MenuItem key={path} icon={Folder} hint={path} onSelect={() => void openWorkspace(path).catch(showError)}>
          {folderName(path)}
        </MenuItem>
      ))}
    </Menu>
  );
}

export function TopBar() {
  const current = useRoute(({ screen }) => (screen === 'editor' ? 'canvas' : screen));
  const hasSchedules = useQuery(rpc.schedules.exist.queryOptions()).data;
  return (
    <header className={barClass}>
      <WorkspaceMenu />
      <span className="h-4 w-px bg-line" />
      <nav aria-label="Screens" className="flex gap-0.5">
        {DESTINATIONS.map(({ screen, label, icon }) => (
          <Button
            key={screen}
            variant="ghost"
            icon={icon}
            aria-current={current === screen ? 'page' : undefined}
            className={cn('px-2.5', current === screen && 'bg-hover text-ink')}
            onClick={() => runCommand(screen)}
          >
            {label}
          </Button>
        ))}
      </nav>
      <div className="ml-auto flex items-center gap-2">
        <SaveStatus />
        <Button
          icon={Search}
          aria-label="Search and commands"
          className="w-48 justify-start border-line bg-sunken px-2 font-normal text-muted shadow-none"
          onClick={() => runCommand('palette')}
        >
          <span className="flex-1 text-left">Search</span>
          <Kbd shortcut="Mod+K" />
        </Button>
        <Button variant="ghost" icon={Presentation} className="px-2.5" onClick={() => runCommand('present')}>
          Present
        </Button>
        {(hasSchedules || current === 'schedules') && (
          <IconButton
            icon={CalendarClock}
            label="Schedules"
            className={cn('-mr-1.5', current === 'schedules' && 'bg-hover text-ink')}
            onClick={() => runCommand('schedules')}
          />
        )}
        <IconButton
          icon={Settings}
          label="Settings"
          shortcut="Mod+,"
          className={cn(current === 'settings' && 'bg-hover text-ink')}
          onClick={() => runCommand('settings')}
        />
      </div>
    </header>
  );
}
