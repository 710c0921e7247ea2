import { queryTerms } from '#runtime/formats/terms.ts';
import { MEANING_WIDTH, type Meanings } from './model/model.ts';

export interface Entry {
  vector: Float32Array;
  stems: string[];
  /** Which text it is in. */
  text: unknown;
}

export interface Candidate {
  /** Indexes of entries, the lower first. */
  sides: [number, number];
  /** The cosine of their meanings plus that of their words, up to 2. */
  closeness: number;
}

const MIN_CLOSENESS = 0.2;
/** Counted apart, so that a sentence's own list cannot crowd out the other bundles. */
const FROM_OWN_TEXT = 2;
const FROM_OTHER_TEXTS = 3;
const SEARCHED = 16;
const ROWS_AT_ONCE = 256;
/** A word that more sentences have than this says little, and following it would take quadratic time. */
const MAX_USES = 60;

export function readStems(text: string): string[] {
  return [...new Set(queryTerms(text).map((term) => term.replace(/(?<=\w{3})(?:ing|ed|es|s|e)$/, '').slice(0, 6)))];
}

/** For an entry, the others that share a word with it: the cosine of their words, each weighted by its rarity. */
function wordIndex(entries: Entry[]): (own: number) => Map<number, number> {
  const uses = new Map<string, number[]>();
  for (const [index, { stems }] of entries.entries())
    for (const stem of stems) if (!uses.get(stem)?.push(index)) uses.set(stem, [index]);
  const weight = (stem: string) => Math.log(1 + entries.length / (uses.get(stem)?.length ?? 1)) ** 2;
  const lengths = entries.map(({ stems }) => Math.sqrt(stems.reduce((sum, stem) => sum + weight(stem), 0)));
  return (own) => {
    const shared = new Map<number, number>();
    for (const stem of entries[own]?.stems ?? []) {
      const others = uses.get(stem) ?? [];
      const part = weight(stem) / (lengths[own] ?? 1);
      for (const other of others.length > MAX_USES ? [] : others)
        shared.set(other, (shared.get(other) ?? 0) + part / (lengths[other] ?? 1));
    }
    return shared;
  };
}

function cosine(a: Float32Array, b: Float32Array = a): number {
  let sum = 0;
  for (let at = 0; at < MEANING_WIDTH; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}

/** The pairs that could be about one thing, likeliest first: at most five for each sentence. */
export async function shortlist(entries: Entry[], meanings: Meanings): Promise<Candidate[]> {
  const all = new Float32Array(entries.length * MEANING_WIDTH);
  for (const [index, { vector }] of entries.entries()) all.set(vector, index * MEANING_WIDTH);
  const count = Math.min(SEARCHED, entries.length);
  const sharingWords = wordIndex(entries);
  const found = new Map<number, Candidate>();
  for (let first = 0; first < entries.length; first += ROWS_AT_ONCE) {
    const queries = all.subarray(first * MEANING_WIDTH, (first + ROWS_AT_ONCE) * MEANING_WIDTH);
    const nearest = await meanings.nearest(queries, all, count);
    for (const [offset, { text, vector }] of entries.slice(first, first + ROWS_AT_ONCE).entries()) {
      const own = first + offset;
      const byWords = sharingWords(own);
      const others = new Set(nearest.subarray(offset * count, (offset + 1) * count));
      for (const [other, words] of byWords) if (words > MIN_CLOSENESS / 2) others.add(other);
      others.delete(own);
      const ranked = Array.from(others, (other) => ({
        other,
        closeness: cosine(vector, entries[other]?.vector) + (byWords.get(other) ?? 0),
      })).sort((a, b) => b.closeness - a.closeness);
      const room = { own: FROM_OWN_TEXT, other: FROM_OTHER_TEXTS };
      for (const { other, closeness } of ranked) {
        if (closeness < MIN_CLOSENESS || room[entries[other]?.text === text ? 'own' : 'other']-- <= 0) continue;
        const sides: Candidate['sides'] = own < other ? [own, other] : [other, own];
        found.set(sides[0] * entries.length + sides[1], { sides, closeness });
      }
    }
  }
  return [...found.values()].sort((a, b) => b.closeness - a.closeness);
}
