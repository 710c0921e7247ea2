import { sum } from '#shared/numbers.ts';
import { isLength } from '../claims/bounds.ts';
import type { Clash } from '../compare/comparer.ts';
import { Memo } from '../memo.ts';
import type { Clause } from '../parse/clause.ts';
import { choiceOf } from '../vocabulary/lexicon.ts';
import { evidenceFor } from './evidence.ts';
import type { Opposition } from './oppositions/opposition.ts';
import { oppositionsOf } from './oppositions/oppositions.ts';
import { type Stance, stancesOf } from './stances.ts';
import WEIGHTS from './weights.json' with { type: 'json' };

/** In log-odds. The weights find a clash by themselves from the first, and overrule the comparers under the second. */
const LIKELY = 1.75;
const UNLIKELY = -0.7;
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
    ...topic.flatMap(({ keys }) => keys),
    ...settings.map(({ word }) => `choice ${choiceOf(word.concept)?.name}`),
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

interface Opinion {
  clash?: Clash;
  /** The kind of clash that the two only seem to have. */
  doubted?: string;
}

function opinionOf(a: Sketch, b: Sketch): Opinion {
  const [strongest] = suspicionsOf(a, b)
    .map((suspicion) => ({ ...suspicion, odds: sum(suspicion.evidence.map((sign) => weights.get(sign) ?? 0)) }))
    .sort((one, other) => other.odds - one.odds);
  if (!strongest) return {};
  const { opposition, evidence, odds } = strongest;
  const { kind } = opposition;
  if (odds >= LIKELY)
    return { clash: { kind, message: `These seem to clash. ${opposition.message()}`, needsTwoAuthors: true } };
  // Short, general rules have few signs either way, and the comparers know best there, as they do for exact values.
  const isParticular = evidence.includes('each adds some') && !evidence.includes('wider is a whole text');
  return odds < UNLIKELY && isParticular && kind !== 'keyword' && kind !== 'value' ? { doubted: kind } : {};
}

export interface LikelyClash<W> extends Clash {
  sides: [W, W];
}

/** A second opinion beside the comparers, for sentences whose grammar or wording keeps them from matching exactly. */
export class Weigher<W extends Weighable> {
  readonly #pairs = new Memo<Opinion>(200_000);
  readonly #groups = new Memo<LikelyClash<W>[]>(20_000);

  #weigh(a: W, b: W): Opinion {
    return this.#pairs.get(`${a.id} ${b.id}`, () => opinionOf(a.sketch, b.sketch));
  }

  doubts(a: W, b: W, { kind }: Clash): boolean {
    return this.#weigh(a, b).doubted === kind;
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
