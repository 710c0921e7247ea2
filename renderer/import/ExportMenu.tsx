import { useMutation } from '@tanstack/react-query';
import { Braces, Code, Download, FileArchive, FolderSearch, Sparkles } from 'lucide-react';
import { EXPORT_FORMATS, type ExportFormat } from '#shared/exchange/bundles.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { api } from '../client/api.ts';
import { useCommands } from '../client/commands.ts';
import { desktop } from '../client/desktop.ts';
import { saveEverything } from '../client/saving.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { download } from '../ui/files.ts';
import { Menu, MenuItem } from '../ui/Menu.tsx';
import { useWorkspace } from '../workspace/useWorkspace.ts';

const FORMATS = {
  zip: { title: 'Bundle zip', hint: 'With its data and suite, for another workspace', icon: FileArchive },
  skill: { title: 'Agent Skill', hint: 'SKILL.md and references, for other agents', icon: Sparkles },
  typescript: { title: 'TypeScript', hint: 'A runnable start on the OpenAI Agents SDK', icon: Code },
  json: { title: 'JSON', hint: 'Every text and tool, for the library to load', icon: Braces },
};

/** With `release`, it is the menu of one row among an agent's releases, and stays out of the palette. */
export function ExportMenu({ target, release }: { target: ObjectRef; release?: number }) {
  const isRow = release !== undefined;
  const { root } = useWorkspace();
  const exporting = useMutation({
    async mutationFn(format: ExportFormat) {
      await saveEverything();
      return api.exchange.exportFile({ target, format, release });
    },
    onSuccess: ({ name, base64 }) => download(name, { base64 }),
  });
  const items = EXPORT_FORMATS[target.kind].map((format) => ({
    format,
    ...FORMATS[format],
    run: () => exporting.mutate(format),
  }));
  useCommands(
    (isRow ? [] : items).map(({ format, title, icon, run }) => ({
      id: `export-${format}`,
      title: `Export as ${title}`,
      group: 'Export',
      icon,
      run,
    })),
  );
  const notes = exporting.data?.notes ?? [];
  return (
    <>
      <Menu
        trigger={
          <Button icon={Download} size={isRow ? 'sm' : undefined}>
            Export
          </Button>
        }
      >
        {items.map(({ format, title, hint, icon, run }) => (
          <MenuItem key={format} icon={icon} hint={hint} disabled={exporting.isPending} onSelect={run}>
            {title}
          </MenuItem>
        ))}
      </Menu>
      <Dialog
        open={notes.length > 0}
        onOpenChange={exporting.reset}
        title={`Exported ${exporting.data?.name}`}
        description="Whoever receives it should know this."
        footer={
          <Button variant="primary" onClick={exporting.reset}>
            Done
          </Button>
        }
      >
        <ul className="flex list-disc flex-col gap-1.5 pl-4 wrap-anywhere marker:text-faint">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
        {target.kind === 'agent' && (
          <div className="flex items-center gap-3">
            <p className="min-w-0 flex-1 text-xs wrap-anywhere text-muted">
              The workspace is in <span className="font-mono select-all">{root}</span>
            </p>
            {desktop && (
              <Button size="sm" icon={FolderSearch} onClick={() => desktop?.showWorkspace()}>
                Show in folder
              </Button>
            )}
          </div>
        )}
      </Dialog>
    </>
  );
}
