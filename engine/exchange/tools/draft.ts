import type { ToolImportReport } from '#shared/tools/import.ts';

/** What a reader found in a file. */
export interface Draft extends Pick<ToolImportReport, 'tools' | 'skipped'> {
  name?: string;
  summary?: string;
  /** Credentials taken out of the definitions: tool name, then secret name. */
  pasted?: Map<string, Map<string, string>>;
}

/** Undefined unless it is text with something in it. */
export function textIn(value: unknown): string | undefined {
  return (typeof value === 'string' && value.trim()) || undefined;
}

/** Text copied from a chat or a README comes in a Markdown fence. Line numbers stay as they are. */
export function withoutCodeFence(text: string): string {
  return text.replace(/^```.*/gm, '');
}
