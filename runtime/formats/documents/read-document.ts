import { parse } from 'yaml';
import { messageOf, StudioError } from '#shared/errors.ts';
import { requireSize } from '#shared/exchange/limits.ts';
import { isJsonObject, type JsonObject, objectIn } from '#shared/json.ts';
import { hashOf } from '../../base/hash.ts';
import { recent } from '../../base/recent.ts';
import { WorkerPool } from '../../base/worker-pool.ts';
import { workerUrl } from '../../base/worker-url.ts';
import { decodeText, withUnixLineEnds } from '../decode.ts';
import type { DocumentTask } from './document.worker.ts';

const READ_MS = 120_000;
const FRONT_MATTER = /^\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|$)/s;

export interface Document {
  title: string;
  /** Front matter, every value as the text it was written in. */
  labels: JsonObject;
  /** Only a PDF has more than one, and only its pages have numbers. */
  pages: { text: string; page?: number }[];
}

const workers = new WorkerPool<DocumentTask, string[]>(workerUrl('document', import.meta.url), 2);
const extracted = recent<string[]>(500);

export function binaryFormat(path: string): DocumentTask['format'] | undefined {
  return (['pdf', 'docx'] as const).find((format) => path.toLowerCase().endsWith(`.${format}`));
}

function frontMatter(path: string, yaml: string): unknown {
  try {
    return parse(yaml, { schema: 'failsafe', logLevel: 'error' });
  } catch (error) {
    // Without its labels the document would slip through every filter.
    throw new StudioError('invalid', `${path}: its front matter cannot be read. ${messageOf(error).split('\n')[0]}`);
  }
}

function textDocument(path: string, bytes: Uint8Array, name: string): Document {
  const whole = withUnixLineEnds(decodeText(bytes, { name: path }));
  const [block = '', yaml = ''] = FRONT_MATTER.exec(whole) ?? [];
  const found = frontMatter(path, yaml);
  const labels = objectIn(found);
  const text = isJsonObject(found) ? whole.slice(block.length) : whole;
  if (!text.trim()) throw new StudioError('invalid', `${path} is empty.`);
  const title = typeof labels.title === 'string' ? labels.title : /^# +(.+)/m.exec(text)?.[1]?.trim();
  return { title: title || name, labels, pages: [{ text }] };
}

/** Reads Markdown, text, PDF or DOCX. A document with no text is an error, never an empty result. */
export async function readDocument(path: string, bytes: Uint8Array): Promise<Document> {
  requireSize(path, bytes.length);
  const name = path.slice(path.lastIndexOf('/') + 1);
  const format = binaryFormat(path);
  if (!format) return textDocument(path, bytes, name);
  const texts = await extracted(hashOf(bytes), () =>
    workers.run(
      { name: path, format, bytes },
      { timeout: { ms: READ_MS, message: `${path} takes too long to read. Split it.` } },
    ),
  );
  if (!texts.some((text) => text.trim())) {
    throw new StudioError(
      'invalid',
      `${path} has no text: it looks like a scan. Run text recognition (OCR) on it and add it again.`,
    );
  }
  const pages = texts.map((text, index) => ({ text, ...(format === 'pdf' && { page: index + 1 }) }));
  return { title: name, labels: {}, pages };
}
