import {
  SHARE_FORMATS,
  type SharedFile,
  type ShareFormat,
  type ShareKind,
  type ShareRequest,
} from '#shared/api/sharing.ts';
import { StudioError } from '#shared/errors.ts';
import { freshId } from '#shared/workspace/ids.ts';
import type { Studio } from '../../studio/studio.ts';
import { exportEval } from './export-eval.ts';
import { exportThread, otlpOf } from './export-thread.ts';
import { postOtlp } from './otlp-target.ts';
import { sharedThread } from './shared-thread.ts';

const FILE_TYPES: Record<ShareFormat, { extension: string; mediaType: string }> = {
  html: { extension: 'html', mediaType: 'text/html' },
  json: { extension: 'json', mediaType: 'application/json' },
  otlp: { extension: 'otlp.json', mediaType: 'application/json' },
  csv: { extension: 'csv', mediaType: 'text/csv' },
  junit: { extension: 'junit.xml', mediaType: 'application/xml' },
  markdown: { extension: 'md', mediaType: 'text/markdown' },
};

function formatFor<K extends ShareKind>(kind: K, wanted: string): ShareFormat<K> {
  const formats: readonly ShareFormat<K>[] = SHARE_FORMATS[kind];
  const format = formats.find((candidate) => candidate === wanted);
  if (format) return format;
  throw new StudioError('invalid', `“${wanted}” is not a format for this ${kind}. Choose from ${formats.join(', ')}.`);
}

/** A thread or an eval run as one file. */
export async function exportShared(studio: Studio, { kind, id, format, include }: ShareRequest): Promise<SharedFile> {
  const { extension, mediaType } = FILE_TYPES[formatFor(kind, format)];
  const { title, text, contents } =
    kind === 'thread'
      ? exportThread(studio, await sharedThread(studio, id, include), formatFor(kind, format))
      : await exportEval(studio, id, formatFor(kind, format), include);
  const name = `${freshId(title, [])}.${extension}`;
  return { name, mediaType, text, contents: contents.filter((line) => line !== false) };
}

export async function sendOtlp(studio: Studio, { id, include }: Pick<ShareRequest, 'id' | 'include'>) {
  const { text, spans } = otlpOf(studio, await sharedThread(studio, id, include));
  if (spans === 0) throw new StudioError('invalid', 'This thread has no messages yet, so there is nothing to send.');
  return { spans, url: await postOtlp(studio.host, text) };
}
