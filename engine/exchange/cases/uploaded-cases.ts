import { EventEmitter, on } from 'node:events';
import { type Pace, stage } from '#runtime/base/pace.ts';
import { service } from '#runtime/base/scope.ts';
import type { CaseImportEvent } from '#shared/api/exchange.ts';
import type { CasePreview, MappingChoice, ReadOptions } from '#shared/exchange/cases.ts';
import { canonicalJson } from '#shared/json.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import type { Studio } from '../../studio/studio.ts';
import { fileSetOf } from '../file-set.ts';
import { uploadsOf } from '../uploads.ts';
import { importCases, previewCases } from './import-cases.ts';
import { readCaseSource } from './read-source.ts';
import type { CaseSource } from './source.ts';

interface UploadedFile {
  upload: string;
  file: string;
  read: ReadOptions;
  mapping: MappingChoice;
  target?: ObjectRef;
}

/** The file last read, so that trying another mapping does not parse it again. */
const lastReadOf = service((_studio: Studio): { key?: string; source?: Promise<CaseSource>; share: number } => ({
  share: 0,
}));

export function previewShare(studio: Studio): number {
  return lastReadOf(studio).share;
}

function previewStage(studio: Studio, from: number, to: number): Pace {
  return stage({ onProgress: (share) => (lastReadOf(studio).share = share) }, from, to);
}

function uploadedSource(studio: Studio, { upload, file, read }: UploadedFile): Promise<CaseSource> {
  const last = lastReadOf(studio);
  const key = canonicalJson([upload, file, read]);
  if (last.key === key && last.source) return last.source;
  const uploads = uploadsOf(studio);
  const source = readCaseSource(
    { name: file, bytes: uploads.file(upload, file), beside: fileSetOf(uploads.files(upload)) },
    { ...read, ...previewStage(studio, 0, 0.5) },
  );
  Object.assign(last, { key, source, share: 0 });
  return source;
}

export async function previewUploadedCases(
  studio: Studio,
  file: UploadedFile,
  signal?: AbortSignal,
): Promise<CasePreview> {
  return previewCases(studio, await uploadedSource(studio, file), { ...file, ...previewStage(studio, 0.5, 1), signal });
}

export async function* importUploadedCases(
  studio: Studio,
  file: UploadedFile,
  signal?: AbortSignal,
): AsyncGenerator<CaseImportEvent> {
  const source = await uploadedSource(studio, file);
  const progress = new EventEmitter();
  const shares = on(progress, 'share', { close: ['end'] }) as AsyncIterable<[number]>;
  const work = importCases(studio, source, { ...file, signal, onProgress: (share) => progress.emit('share', share) });
  const end = () => progress.emit('end');
  work.then(end, end);
  for await (const [share] of shares) yield { share };
  const result = await work;
  Object.assign(lastReadOf(studio), { key: undefined, source: undefined });
  yield { imported: result.cases.length, target: result.target };
}
