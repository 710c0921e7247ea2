import { StudioError } from '../errors.ts';
import { formatBytes } from '../format.ts';

/** What an import or a workspace file may hold at most. docs/import-export.md states the same figures. */
export const LIMITS = {
  fileBytes: 100_000_000,
  yamlBytes: 20_000_000,
  rows: 500_000,
  columns: 1000,
  nesting: 64,
  jsonValues: 10_000_000,
  unpackedBytes: 400_000_000,
  files: 10_000,
  sections: 500,
} as const;

export function overLimit(where: string, limit: string): StudioError {
  return new StudioError('invalid', `${where} is over the limit of ${limit}. Split it into smaller parts.`);
}

export function requireSize(name: string, bytes: number, limit: number = LIMITS.fileBytes): void {
  if (bytes > limit) throw overLimit(`${name} (${formatBytes(bytes)})`, formatBytes(limit));
}

/** A suite's JSON Lines file gathers many imports, so it may be larger than any one of them. */
export function workspaceFileLimit(path: string): number {
  return path.endsWith('.jsonl') ? LIMITS.unpackedBytes : LIMITS.fileBytes;
}
