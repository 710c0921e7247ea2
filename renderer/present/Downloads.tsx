import { Download, File, FileSpreadsheet, FileText, type LucideIcon } from 'lucide-react';
import { markdownTree } from '#shared/present/markdown.ts';
import { isOneTable } from '#shared/present/result-markdown.ts';
import type { OfficeRequest } from '#shared/present/office.ts';
import type { Source } from '#shared/runs/result.ts';
import { api } from '../client/api.ts';
import { showError } from '../ui/toast.ts';
import { Button } from '../ui/Button.tsx';
import { download } from '../ui/files.ts';
import { Menu, MenuItem } from '../ui/Menu.tsx';

export interface DownloadChoice {
  label: string;
  icon: LucideIcon;
  save(): unknown;
}

const FORMATS = {
  docx: { label: 'Word (.docx)', icon: FileText },
  xlsx: { label: 'Excel (.xlsx)', icon: FileSpreadsheet },
};

type Content = Omit<OfficeRequest, 'format' | 'sources' | 'text'> & {
  text: string | (() => Promise<string>);
  sources: readonly Source[];
};

export function officeChoice(format: OfficeRequest['format'], content: Content): DownloadChoice {
  async function save(): Promise<void> {
    const text = typeof content.text === 'string' ? content.text : await content.text();
    const sources = markdownTree(text, content.sources).citations.flatMap(({ source }) => source ?? []);
    download(`${content.title}.${format}`, await api.threads.officeFile({ ...content, format, text, sources }));
  }
  return { ...FORMATS[format], save };
}

export function DownloadMenu({
  label,
  choices,
  className,
}: {
  label: string;
  choices: DownloadChoice[];
  className?: string;
}) {
  const trigger = (
    <Button variant="ghost" size="sm" icon={Download} className={className}>
      {label}
    </Button>
  );
  return (
    <Menu align="start" trigger={trigger}>
      {choices.map((choice) => (
        <MenuItem
          key={choice.label}
          icon={choice.icon}
          onSelect={() => void Promise.resolve(choice.save()).catch(showError)}
        >
          {choice.label}
        </MenuItem>
      ))}
    </Menu>
  );
}

/** What a workflow has made, whole. A table has its own menu. */
export function ProductDownload(content: { title: string; text: string; sources: readonly Source[] }) {
  if (isOneTable(content.text)) return null;
  const markdown = { label: 'Markdown', icon: File, save: () => download(`${content.title}.md`, content.text) };
  return <DownloadMenu label="Download" className="self-start" choices={[officeChoice('docx', content), markdown]} />;
}
