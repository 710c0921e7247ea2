import { sum } from '#shared/numbers.ts';
import { isLength } from '../claims/bounds.ts';
import type { Clash } from '../compare/comparer.ts';
import { Memo } from '../memo.ts';
import type { Clause } from '../parse/clause.ts';
import { choiceOf } from '../vocabulary/lexicon.ts';
import { evidenceFor } from './evidence.ts';
import { type Opposition, oppositionsOf } from './oppositions.ts';
import { type Stance, stancesOf } from './stances.ts';
import WEIGHTS from './weights.json' with { type: 'json' };

/** In log-odds. The weights find a clash by themselves from the first, and overrule the comparers under the second. */
export const LIKELY = 2;
export const UNLIKELY = -99;
/** A word that more sentences share says little about any two of them, and would make the work quadratic. */
const MAX_SHARERS = 40;

const weights = new Map(Object.entries(WEIGHTS));

/** A sentence as the weights see it. Only two that share a key are weighed. */
export interface Sketch {
  stances: Stance[];
  keys: string[];
}

export interface Weighable {
  id: number;
  sketch: Sketch;
}

function keysOf({ topic, settings, bounds }: Stance): string[] {
  return [
    ...topic.flatMap(({ names }) => names),
    ...settings.filter(({ isChosen }) => isChosen).map(({ word }) => `choice ${choiceOf(word.concept)?.name}`),
    ...(bounds.some(({ amount }) => isLength(amount.dimension)) ? ['choice length'] : []),
  ];
}

export function sketchOf(clauses: Clause[]): Sketch {
  const stances = stancesOf(clauses);
  return { stances, keys: [...new Set(stances.flatMap(keysOf))] };
}

/** Each way in which the two sentences pull apart, with the signs for and against it. */
export function suspicionsOf(a: Sketch, b: Sketch): { opposition: Opposition; evidence: string[] }[] {
  const oneWay = (one: Stance, other: Stance) =>
    oppositionsOf(one, other).map((opposition) => ({ opposition, evidence: evidenceFor(opposition, one, other) }));
  return a.stances.flatMap((one) => b.stances.flatMap((other) => [...oneWay(one, other), ...oneWay(other, one)]));
}

function strongest(a: Sketch, b: Sketch): { opposition: Opposition; evidence: string[]; odds: number } | undefined {
  return suspicionsOf(a, b)
    .map(({ opposition, evidence }) => ({ opposition, evidence, odds: sum(evidence.map((sign) => weights.get(sign) ?? 0)) }))
    .sort((one, other) => other.odds - one.odds)[0];
}

export interface LikelyClash<W> extends Clash {
  sides: [W, W];
}

/** A second opinion beside the comparers, for sentences whose grammar or wording keeps them from matching exactly. */
export class Weigher<W extends Weighable> {
  readonly #pairs = new Memo<{ isUnlikely?: boolean; clash?: Clash }>(200_000);
  readonly #groups = new Memo<LikelyClash<W>[]>(20_000);

  #weigh(a: W, b: W) {
    return this.#pairs.get(`${a.id} ${b.id}`, () => {
      const { opposition, evidence, odds = 0 } = strongest(a.sketch, b.sketch) ?? {};
      // Two short, general rules have few signs either way, and the comparers know best there.
      if (!opposition || odds < LIKELY) return { isUnlikely: odds < UNLIKELY && evidence?.includes('each adds over 1') };
      const message = `These seem to clash. ${opposition.message()}`;
      return { clash: { kind: opposition.kind, message, needsTwoAuthors: true } };
    });
  }

  isUnlikely(a: W, b: W): boolean {
    return this.#weigh(a, b).isUnlikely ?? false;
  }

  clashesAmong(sentences: Iterable<W>): LikelyClash<W>[] {
    const sharers = new Map<string, W[]>();
    for (const sentence of sentences) {
      for (const key of sentence.sketch.keys) {
        const group = sharers.get(key);
        if (group) group.push(sentence);
        else sharers.set(key, [sentence]);
      }
    }
    return [...sharers.values()]
      .filter(({ length }) => length > 1 && length <= MAX_SHARERS)
      .flatMap((group) => this.#groups.get(group.map(({ id }) => id).join(), () => this.#clashesIn(group)));
  }

  #clashesIn(group: W[]): LikelyClash<W>[] {
    return group.flatMap((a, index) =>
      group.slice(index + 1).flatMap((b): LikelyClash<W>[] => {
        const { clash } = this.#weigh(a, b);
        return clash ? [{ ...clash, sides: [a, b] }] : [];
      }),
    );
  }
}
