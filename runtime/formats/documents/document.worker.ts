import { messageOf } from '#shared/errors.ts';
import { serveTasks } from '../../base/worker-pool.ts';
import { openArchive } from '../archive.ts';

export interface DocumentTask {
  name: string;
  format: 'pdf' | 'docx';
  bytes: Uint8Array;
}

async function pdfPages({ name, bytes }: DocumentTask): Promise<string[]> {
  // It takes character maps from pdfjs-dist, without which many Chinese PDFs have no text.
  const { extractText, getDocumentProxy } = await import('unpdf');
  try {
    const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
    const { text } = await extractText(pdf, { mergePages: false });
    await pdf.loadingTask.destroy();
    return text;
  } catch (cause) {
    const isLocked = cause instanceof Error && cause.name === 'PasswordException';
    const reason = isLocked ? 'It has a password. Save a copy without one.' : messageOf(cause);
    throw new Error(`${name} cannot be read as a PDF. ${reason}`, { cause });
  }
}

async function docxPages({ name, bytes }: DocumentTask): Promise<string[]> {
  // Opening it here refuses an archive that would unpack to an absurd size.
  const archive = await openArchive(bytes, name);
  if (!archive.has('[Content_Types].xml')) throw new Error(`${name} is not a Word document.`);
  const { default: mammoth } = await import('mammoth');
  const { value } = await mammoth.extractRawText({ buffer: Buffer.from(bytes) }).catch((cause: unknown) => {
    throw new Error(`${name} cannot be read as a Word document. ${messageOf(cause)}`, { cause });
  });
  return [value];
}

serveTasks((task: DocumentTask) => (task.format === 'pdf' ? pdfPages(task) : docxPages(task)));
