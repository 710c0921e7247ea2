import { Cpu, FolderCog, Palette } from 'lucide-react';
import { api } from '../client/api.ts';
import { navigate, type RouteOf } from '../client/route.ts';
import { useAppState } from '../client/useAppState.ts';
import { ModelsSettings } from '../models/ModelsSettings.tsx';
import { ListButton, Page, Section } from '../ui/Layout.tsx';
import { showError } from '../ui/toast.ts';
import { Segmented } from '../ui/Toggles.tsx';
import { WorkspaceSettings } from './WorkspaceSettings.tsx';

const THEMES = [
  { value: 'system', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
] as const;

function Appearance() {
  const theme = useAppState()?.theme ?? 'system';
  return (
    <Page>
      <Section title="Theme">
        <Segmented
          label="Theme"
          value={theme}
          options={THEMES}
          onChange={(next) => void api.app.setTheme({ theme: next }).catch(showError)}
        />
      </Section>
    </Page>
  );
}

const SECTIONS = [
  { section: 'models', label: 'Models', icon: Cpu, Content: ModelsSettings },
  { section: 'workspace', label: 'Workspace', icon: FolderCog, Content: WorkspaceSettings },
  { section: 'appearance', label: 'Appearance', icon: Palette, Content: Appearance },
] as const;

export function SettingsScreen({ route }: { route: RouteOf<'settings'> }) {
  const current = SECTIONS.find(({ section }) => section === route.section) ?? SECTIONS[0];
  const version = useAppState()?.version;
  return (
    <div className="flex min-h-0 flex-1">
      <nav aria-label="Settings" className="flex w-56 shrink-0 flex-col gap-0.5 border-r bg-surface p-2">
        <h1 className="p-2 font-semibold">Settings</h1>
        {SECTIONS.map(({ section, label, icon: Icon }) => (
          <ListButton
            key={section}
            selected={section === current.section}
            onClick={() => navigate({ screen: 'settings', section }, { replace: true })}
          >
            <Icon className="text-muted" />
            {label}
          </ListButton>
        ))}
        <p className="mt-auto p-2 text-xs text-faint">Bundle Studio {version}</p>
      </nav>
      <div className="flex min-w-0 flex-1 flex-col">
        <current.Content />
      </div>
    </div>
  );
}
