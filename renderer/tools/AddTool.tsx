import { FileJson, Plus } from 'lucide-react';
import type { ToolImport } from '#shared/tools/import.ts';
import type { ToolKind } from '#shared/workspace/tools.ts';
import { Button } from '../ui/Button.tsx';
import { Page, Section } from '../ui/Layout.tsx';
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '../ui/Menu.tsx';
import { FORMAT_NAMES, FORMATS } from './import/formats.ts';
import { KIND_NAMES, KINDS } from './kinds.ts';

interface AddToolProps {
  onAdd: (kind: ToolKind) => void;
  onImport: (format: ToolImport['format']) => void;
}

export function AddToolMenu({ onAdd, onImport }: AddToolProps) {
  return (
    <Menu
      align="start"
      trigger={
        <Button icon={Plus} className="w-full">
          Add tool
        </Button>
      }
    >
      {KIND_NAMES.map((kind) => (
        <MenuItem key={kind} icon={KINDS[kind].icon} onSelect={() => onAdd(kind)}>
          {KINDS[kind].label}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuLabel>Import</MenuLabel>
      {FORMAT_NAMES.map((format) => (
        <MenuItem key={format} icon={FileJson} onSelect={() => onImport(format)}>
          {FORMATS[format].label}…
        </MenuItem>
      ))}
    </Menu>
  );
}

/** What a bundle with no tools shows. */
export function KindGallery({ onAdd, onImport }: AddToolProps) {
  return (
    <Page>
      <Section
        title="Give this bundle its first tool"
        hint="A tool is something the model can do. Only a script takes code."
      >
        <div className="grid gap-2 @md:grid-cols-2">
          {KIND_NAMES.map((kind) => {
            const { icon: Icon, label, hint } = KINDS[kind];
            return (
              <button
                key={kind}
                type="button"
                className="flex items-center gap-3 rounded-lg border bg-surface p-2.5 text-left shadow-card hover:bg-hover"
                onClick={() => onAdd(kind)}
              >
                <span className="grid size-8 shrink-0 place-items-center rounded-md bg-sunken text-muted">
                  <Icon />
                </span>
                <span className="min-w-0">
                  <span className="block font-medium">{label}</span>
                  <span className="block truncate text-xs text-muted">{hint}</span>
                </span>
              </button>
            );
          })}
        </div>
      </Section>
      <Section title="Or import what you have">
        <div className="flex flex-wrap gap-2">
          {FORMAT_NAMES.map((format) => (
            <Button key={format} icon={FileJson} onClick={() => onImport(format)}>
              {FORMATS[format].label}
            </Button>
          ))}
        </div>
      </Section>
    </Page>
  );
}
