import { withPlainCitations } from '../checks/text/citation-marks.ts';
import { eventsOf, type RunEvent } from '../runs/events.ts';
import type { Source } from '../runs/result.ts';

/** `source` is null when no tool returned the id: the citation is unverified. */
export interface Citation {
  number: number;
  id: string;
  source: Source | null;
}

const MARKER = /[[【]\^?(?:(?:source|id)s?:\s*)?([^[\]【】\n]{1,200})[\]】]/gi;
const SEPARATOR = /[\s,;，、；]+/;
/** Anything else in brackets is the answer's own text, as in “[24] months” or “[Party A]”. */
const STUDIO_ID = /^src-[\w-]+$/i;
/** These say that they cite, so they may name a made-up source by a number. */
const SAYS_IT_CITES = /^.(\^|sources?:)/i;
const CODE = /(`+)[^]*?\1/g;

/** Every passage that a tool returned in a run, sub-agents included. */
export function sourcesOf(events: readonly RunEvent[]): Source[] {
  const sources = eventsOf(events, 'tool-result').flatMap(({ result }) => result.sources ?? []);
  return [...new Map(sources.map((source) => [source.id, source])).values()];
}

/** Numbers the citations of one answer in the order in which they first appear. */
export class CitationList {
  readonly #sources: Map<string, Source>;
  readonly #cited = new Map<string, Citation>();

  constructor(sources: readonly Source[]) {
    this.#sources = new Map(sources.map((source) => [source.id, source]));
  }

  get all(): Citation[] {
    return [...this.#cited.values()];
  }

  /** Cuts plain text into its words and its citations. */
  split(text: string): (string | Citation)[] {
    const pieces: (string | Citation)[] = [];
    let end = 0;
    for (const { 0: marker, 1: inside = '', index } of text.matchAll(MARKER)) {
      const ids = inside.trim().split(SEPARATOR);
      const isId = (id: string) =>
        this.#sources.has(id) || STUDIO_ID.test(id) || (SAYS_IT_CITES.test(marker) && /^\d{1,2}$/.test(id));
      if (!ids.every(isId)) continue;
      pieces.push(text.slice(end, index).trimEnd(), ...ids.map((id) => this.#cite(id)));
      end = index + marker.length;
    }
    return [...pieces, text.slice(end)].filter((piece) => piece !== '');
  }

  #cite(id: string): Citation {
    const citation = this.#cited.get(id) ?? { number: this.#cited.size + 1, id, source: this.#sources.get(id) ?? null };
    this.#cited.set(id, citation);
    return citation;
  }
}

/** The citations of a Markdown text, each once. Markers inside code do not count. */
export function citationsOf(text: string, sources: readonly Source[]): Citation[] {
  const list = new CitationList(sources);
  list.split(withPlainCitations(text).replace(CODE, ''));
  return list.all;
}

export const UNVERIFIED_NOTE = 'No tool returned this source, so the statement before it has not been checked.';

/** For an audience, to whom a path in the workspace means nothing. A web address stays whole. */
export function locationName(location: string): string {
  return location.includes('://') ? location : location.slice(location.lastIndexOf('/') + 1);
}

export function sourceName({ location, page }: Source): string {
  return page === undefined ? locationName(location) : `${locationName(location)}, page ${page}`;
}
