import { StudioError } from '#shared/errors.ts';
import { markdownTree } from '#shared/present/markdown.ts';
import type { OfficeRequest } from '#shared/present/office.ts';
import { markdownPieces } from '#shared/present/markdown-pieces.ts';

/** Markdown as a Word or an Excel file. Each library loads when its format is first asked for. */
export async function officeFile({ format, title, text, sources, table }: OfficeRequest): Promise<Buffer> {
  if (!markdownPieces(text)) throw new StudioError('refused', 'This text is too long to be laid out.');
  const written = markdownTree(text, sources);
  return format === 'docx'
    ? (await import('./docx.ts')).toDocx(written, title)
    : (await import('./xlsx.ts')).toXlsx(written, table);
}
