import type { RunEvent } from '../runs/events.ts';
import { changesOf } from '../runs/files.ts';

export interface DocumentVersion {
  hash: string;
  label: string;
  /** The position of the event that made it known. */
  at: number;
}

export interface DraftedDocument {
  path: string;
  name: string;
  /** Oldest first. */
  versions: DocumentVersion[];
}

/** The files that the agent wrote or edited, with each state they went through. */
export function documentsOf(events: readonly RunEvent[]): DraftedDocument[] {
  const documents = new Map<string, { original: DocumentVersion[]; drafts: DocumentVersion[] }>();
  events.forEach((event, at) => {
    for (const { path, before, after } of changesOf(event)) {
      if (after === null) continue;
      if (!documents.has(path) && event.type === 'tool-result') {
        documents.set(path, { original: before ? [{ hash: before, label: 'Original', at }] : [], drafts: [] });
      }
      const drafts = documents.get(path)?.drafts;
      drafts?.push({ hash: after, label: `Version ${drafts.length + 1}`, at });
    }
  });
  return [...documents].map(([path, { original, drafts }]) => ({
    path,
    name: path.slice(path.lastIndexOf('/') + 1),
    versions: [...original, ...drafts],
  }));
}

export function isMarkdown(path: string): boolean {
  return /\.(md|markdown)$/i.test(path);
}
