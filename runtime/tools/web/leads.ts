import { unescape } from 'node:querystring';
import { fold, queryTerms } from '../../formats/terms.ts';
import type { Link } from '../../formats/web/page.ts';

/** Each is one bit of a number. */
const MOST_TERMS = 30;
const STEM_LENGTH = 5;
/** What a word counts for when it is in another label than the page's best. */
const ELSEWHERE = 0.5;

function patternFor(term: string): RegExp {
  const stem = term
    .replace(/(?<=.{3})s$/, '')
    .replace(/(?<=.{4})(e|ed|ing)$/, '')
    .slice(0, STEM_LENGTH);
  // So short a word is part of too many others.
  return new RegExp(/^[a-z]{1,3}$/.test(stem) ? `(?<![a-z])${stem}s?(?![a-z])` : stem);
}

/** What is known of a site's pages before they are read, as far as it bears on one query. */
export class Leads {
  readonly #patterns: RegExp[];
  /** By address, the sets of the query's words that its labels have. */
  readonly #pages = new Map<string, Set<number>>();

  constructor(query: string) {
    this.#patterns = queryTerms(query).slice(0, MOST_TERMS).map(patternFor);
  }

  has(url: string): boolean {
    return this.#pages.has(url);
  }

  #wordsIn(label: string): number {
    const text = fold(label);
    return this.#patterns.reduce((words, pattern, at) => (pattern.test(text) ? words | (1 << at) : words), 0);
  }

  add({ url, labels }: Pick<Link, 'url' | 'labels'>): void {
    const inAddress = this.#wordsIn(unescape(url.replace(/^\w+:\/\/[^/]*|\.html?$/g, '')));
    const sets = this.#pages.get(url) ?? new Set([inAddress]);
    for (const label of labels) sets.add(inAddress | this.#wordsIn(label));
    this.#pages.set(url, sets);
  }

  /** A word counts for more the fewer pages have it. */
  likeliestFirst(): string[] {
    const pages = [...this.#pages].map(([url, sets]) => ({
      url,
      sets: [...sets],
      all: [...sets].reduce((a, b) => a | b),
    }));
    const weights = this.#patterns.map((_, at) =>
      Math.log(1 + pages.length / (pages.filter(({ all }) => all & (1 << at)).length || 1)),
    );
    const weigh = (words: number) => weights.reduce((sum, weight, at) => (words & (1 << at) ? sum + weight : sum), 0);
    return pages
      .map(({ url, sets, all }) => ({
        url,
        score: (1 - ELSEWHERE) * Math.max(...sets.map(weigh)) + ELSEWHERE * weigh(all),
      }))
      .sort((a, b) => b.score - a.score || a.url.length - b.url.length)
      .map(({ url }) => url);
  }
}
