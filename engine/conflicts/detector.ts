import { type Sentence, splitSentences } from '#runtime/formats/sentences.ts';
import type { Claim } from './claims/claim.ts';
import { narrowing } from './claims/situation.ts';
import { approval } from './compare/approval.ts';
import { choice } from './compare/choice.ts';
import type { Clash, Comparer } from './compare/comparer.ts';
import { order } from './compare/order.ts';
import { polarity } from './compare/polarity.ts';
import { quantity } from './compare/quantity.ts';
import { value } from './compare/value.ts';
import { Memo } from './memo.ts';
import type { Clause } from './parse/clause.ts';
import { passageOf } from './parse/passages.ts';
import { readPassage } from './parse/read.ts';
import { areSeparateSections } from './sections.ts';
import { sketchOf, type Weighable, Weigher } from './weigh/weigher.ts';

/** Where several find fault with one pair of sentences, the earliest explains it. */
const COMPARERS: Comparer<Claim>[] = [quantity, approval, choice, order, value, polarity];
/** These bound the work on a text that says much the same thousands of times. */
const MAX_CANDIDATES = 400;
const MAX_CLASHES_PER_CLAIM = 8;

interface FiledClaim {
  id: number;
  rank: number;
  claim: Claim;
  reading: Reading;
  /** The claim's keys, made unique to its comparer. */
  filedUnder: string[];
  seeks: string[];
}

/** What one sentence says. Shared by every text in which it stands in the same context. */
export interface Reading extends Weighable {
  clauses: Clause[];
  claims: FiledClaim[];
}

export interface Rule {
  sentence: Sentence;
  reading: Reading;
}

/** A rule in one of the texts that were checked together. */
export interface Occurrence extends Rule {
  text: number;
}

export interface Conflict extends Clash {
  sides: [Occurrence, Occurrence];
}

interface ClaimClash extends Clash {
  seeker: FiledClaim;
  found: FiledClaim;
}

interface Bucket {
  seekers: FiledClaim[];
  filed: FiledClaim[];
}

function compareBucket({ seekers, filed }: Bucket): ClaimClash[] {
  return seekers.flatMap((seeker, index) => {
    const clashes: ClaimClash[] = [];
    const middle = Math.round((index / seekers.length) * filed.length);
    const from = Math.max(0, Math.min(middle - MAX_CANDIDATES / 2, filed.length - MAX_CANDIDATES));
    for (const found of filed.slice(from, from + MAX_CANDIDATES)) {
      const clash = found.reading !== seeker.reading && COMPARERS[seeker.rank]?.compare(seeker.claim, found.claim);
      if (clash && clashes.push({ ...clash, seeker, found }) === MAX_CLASHES_PER_CLAIM) break;
    }
    return clashes;
  });
}

function bucketsOf(readings: Iterable<Reading>): Bucket[] {
  const claims = [...readings].flatMap((reading) => reading.claims);
  const buckets = new Map<string, Bucket>();
  for (const claim of claims) {
    for (const key of claim.seeks) {
      const bucket = buckets.get(key);
      if (bucket) bucket.seekers.push(claim);
      else buckets.set(key, { seekers: [claim], filed: [] });
    }
  }
  for (const claim of claims) for (const key of claim.filedUnder) buckets.get(key)?.filed.push(claim);
  return [...buckets.values()].filter(({ seekers, filed }) =>
    filed.some(({ reading }) => seekers.length > 1 || reading !== seekers[0]?.reading),
  );
}

/** An author who follows a rule with a narrower one in the same breath means it as an exception. */
function isMeantAsException(clash: Clash | ClaimClash, a: Occurrence, b: Occurrence): boolean {
  if (a.text !== b.text) return false;
  if (clash.needsTwoAuthors || !('seeker' in clash)) return true;
  const { seeker, found } = clash;
  const [one, other] = [seeker.claim.situation, found.claim.situation];
  const isNarrower = narrowing(one, other).length + narrowing(other, one).length > 0;
  const isUniversal = one.isUniversal || other.isUniversal;
  return (
    (a.sentence.block === b.sentence.block && isNarrower && !isUniversal) || areSeparateSections(a.sentence, b.sentence)
  );
}

/** Finds the sentences that clash in a set of texts. It remembers its work, so a recheck costs only what changed. */
export class Detector {
  readonly #rules = new Memo<Rule[]>(1000);
  readonly #readings = new Memo<Reading>(50_000);
  readonly #clashes = new Memo<ClaimClash[]>(20_000);
  readonly #weigher = new Weigher<Reading>();
  #lastId = 0;

  #read(clauses: Clause[]): Reading {
    const reading: Reading = { id: this.#lastId++, clauses, claims: [], sketch: sketchOf(clauses) };
    reading.claims = COMPARERS.flatMap((comparer, rank) =>
      clauses
        .flatMap((clause) => comparer.claimsOf(clause))
        .map((claim) => {
          const own = (keys: string[]) => [...new Set(keys)].map((key) => `${rank} ${key}`);
          return {
            id: this.#lastId++,
            rank,
            claim,
            reading,
            filedUnder: own(claim.filedUnder),
            seeks: own(claim.seeks),
          };
        }),
    );
    return reading;
  }

  rulesOf(text: string): Rule[] {
    return this.#rules.get(text, () =>
      splitSentences(text).flatMap((sentence, index, all) => {
        const passage = passageOf(sentence, all[index - 1], all[index + 1]);
        if (!passage) return [];
        const key = [passage.text, passage.previous, passage.exception, passage.isNegated, ...passage.scopes].join(
          '\0',
        );
        return [{ sentence, reading: this.#readings.get(key, () => this.#read(readPassage(passage))) }];
      }),
    );
  }

  /** Each pair of sentences once, with the earlier sentence first. */
  conflicts(texts: string[]): Conflict[] {
    const occurrences = new Map<Reading, Occurrence[]>();
    for (const [text, source] of texts.entries()) {
      for (const { sentence, reading } of this.rulesOf(source)) {
        const known = occurrences.get(reading);
        if (!known) occurrences.set(reading, [{ sentence, reading, text }]);
        else if (known.at(-1)?.text !== text) known.push({ sentence, reading, text });
      }
    }
    const ids = (claims: FiledClaim[]) => claims.map(({ id }) => id).join();
    const clashes = bucketsOf(occurrences.keys())
      .flatMap((bucket) =>
        this.#clashes.get(`${ids(bucket.seekers)} ${ids(bucket.filed)}`, () => compareBucket(bucket)),
      )
      .filter((clash) => !this.#weigher.doubts(clash.seeker.reading, clash.found.reading, clash))
      .sort((a, b) => a.seeker.rank - b.seeker.rank);
    const conflicts = new Map<string, Conflict>();
    const report = (clash: Clash | ClaimClash, one: Reading, other: Reading) => {
      for (const a of occurrences.get(one) ?? []) {
        for (const b of occurrences.get(other) ?? []) {
          const sides: Conflict['sides'] =
            (a.text - b.text || a.sentence.start - b.sentence.start) < 0 ? [a, b] : [b, a];
          const key = sides.map(({ text, sentence }) => `${text}:${sentence.start}`).join();
          if (!conflicts.has(key) && !isMeantAsException(clash, a, b))
            conflicts.set(key, { kind: clash.kind, message: clash.message, sides });
        }
      }
    };
    for (const clash of clashes) report(clash, clash.seeker.reading, clash.found.reading);
    for (const clash of this.#weigher.clashesAmong(occurrences.keys())) report(clash, ...clash.sides);
    return [...conflicts.values()];
  }
}
