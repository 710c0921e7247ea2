import { splitSentences } from '#runtime/formats/sentences.ts';
import type { FindingPlace } from '#shared/conflicts/finding.ts';
import type { RealAgent } from './agents.ts';
import type { Checker, Mark } from './checkers.ts';
import type { Pair } from './pairs.ts';
import type { Random } from './random.ts';
import type { WrittenPair } from './written.ts';

const PLANTED_AT_ONCE = 10;

/** How a pair was marked, if at all. */
export type Outcome = 'conflict' | 'warning' | undefined;

const worst = (marks: Mark[]): Outcome =>
  marks.some(({ isConflict }) => isConflict) ? 'conflict' : marks.length > 0 ? 'warning' : undefined;

/** Each side is a bundle of its own. */
export async function checkPairs(pairs: Pair[], check: Checker): Promise<(Pair & { outcome: Outcome })[]> {
  const results = [];
  for (const pair of pairs) {
    const marks = await check([pair.a, pair.b], false);
    results.push({ ...pair, outcome: worst(marks.filter(({ places: [a, b] }) => a?.origin !== b?.origin)) });
  }
  return results;
}

/** An agent's texts are taken to agree, so every mark counts as false. */
export async function falseMarks(agents: RealAgent[], check: Checker, isOnDemand: boolean): Promise<Mark[]> {
  const marks: Mark[] = [];
  for (const { texts } of agents) marks.push(...(await check(texts, isOnDemand)));
  return marks;
}

/** A sentence in one of an agent's texts. */
interface Side {
  text: number;
  words: string;
}

/** As the last paragraph of any one section, under whatever heading that has. */
function plant(texts: string[], words: string, text: number, random: Random): Side {
  const source = texts[text] ?? '';
  const headings = splitSentences(source).filter(({ kind }) => kind === 'heading');
  const ends = headings.slice(1).map(({ start }) => source.lastIndexOf('\n', start) + 1);
  const at = random.pick([...ends, source.length]);
  texts[text] = `${source.slice(0, at)}\n\n${words}\n\n${source.slice(at)}`;
  return { text, words };
}

const isAt = ({ text, words }: Side, place?: FindingPlace) =>
  place?.origin === String(text) && words.includes(place.text);

function outcome(marks: Mark[], [a, b]: [Side, Side]): Outcome {
  return worst(marks.filter(({ places: [x, y] }) => (isAt(a, x) && isAt(b, y)) || (isAt(a, y) && isAt(b, x))));
}

/** Both sides of each pair go into a real agent, each into any of its skills. The skills load on demand, as imported. */
export async function plantPairs(agents: RealAgent[], pairs: Pair[], check: Checker, random: Random) {
  const results: (Pair & { outcome: Outcome })[] = [];
  for (let first = 0; first < pairs.length; first += PLANTED_AT_ONCE) {
    const texts = [...(agents[(first / PLANTED_AT_ONCE) % agents.length]?.texts ?? [])];
    const side = (words: string) => plant(texts, words, random.pick([...texts.keys()]), random);
    const planted = pairs
      .slice(first, first + PLANTED_AT_ONCE)
      .map((pair) => ({ pair, a: side(pair.a), b: side(pair.b) }));
    const marks = await check(texts, true);
    results.push(...planted.map(({ pair, a, b }) => ({ ...pair, outcome: outcome(marks, [a, b]) })));
  }
  return results;
}

/** One sentence at a time goes into a real agent, against a sentence that the agent already has. */
export async function plantAgainstOwnRules(written: WrittenPair[], check: Checker, random: Random) {
  const results: (Pick<Pair, 'a' | 'b' | 'conflict'> & { outcome: Outcome })[] = [];
  for (const { agent, text, rule, clashing, agreeing } of written) {
    for (const words of [clashing, agreeing]) {
      const texts = [...agent.texts];
      const planted = plant(texts, words, random.pick([...texts.keys()]), random);
      const found = outcome(await check(texts, true), [{ text, words: rule.sentence.text }, planted]);
      results.push({ a: rule.text, b: words, conflict: words === clashing, outcome: found });
    }
  }
  return results;
}
