import { shorten } from '#shared/format.ts';
import type { Source } from '#shared/runs/result.ts';
import { hashOf } from '../../base/hash.ts';

const QUOTED_LENGTH = 600;

/** Depends only on the text and where it stands, so parallel calls and sub-agents agree without a counter. */
export function sourceId(location: string, text: string): string {
  return `src-${hashOf(`${location}\n${text}`).slice(0, 8)}`;
}

/** Makes a payload citable. The model has the whole text there already, so only its start is quoted. */
export function sourceFor(location: string, text: string): Source {
  const passage = shorten(text, QUOTED_LENGTH);
  return { id: sourceId(location, text), title: location.slice(location.lastIndexOf('/') + 1), location, passage };
}
