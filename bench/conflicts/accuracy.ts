import { countWords, readAgents, type Split } from './agents.ts';
import type { Checker } from './checkers.ts';
import { checkPairs, falseMarks, type Outcome, plantAgainstOwnRules, plantPairs } from './measures.ts';
import { readPairs } from './pairs.ts';
import { Random } from './random.ts';
import { readWritten } from './written.ts';

const PLANTED = 200;
/** There is none for the held-out texts, since writing one means reading them. */
const WRITTEN = new URL('planted/development.txt', import.meta.url);
const CONSTRAINT_KINDS = ['length', 'keyword', 'format'];

interface Result {
  a: string;
  b: string;
  conflict: boolean;
  outcome: Outcome;
}

export interface AccuracyOptions {
  split: Exclude<Split, 'training'>;
  /** Holds the real texts. Without it, only the pairs are scored. */
  folder?: string;
  /** The most pairs to score in each set. */
  limit: number;
  listsMistakes: boolean;
}

function share(results: Result[], counts: (outcome: Outcome) => boolean): string {
  const count = results.filter(({ outcome }) => counts(outcome)).length;
  return results.length === 0 ? '' : `${count}/${results.length} (${((100 * count) / results.length).toFixed(1)}%)`;
}

function row(results: Result[], target: string) {
  const [clashes, others] = [results.filter(({ conflict }) => conflict), results.filter(({ conflict }) => !conflict)];
  return {
    caught: share(clashes, (outcome) => outcome === 'conflict'),
    'false alarms': share(others, (outcome) => outcome === 'conflict'),
    target,
    'caught, with warnings': share(clashes, Boolean),
    'false, with warnings': share(others, Boolean),
  };
}

function listMistakes(results: Result[]): void {
  for (const { a, b, conflict, outcome } of results)
    if (conflict !== (outcome === 'conflict')) console.log(`${conflict ? 'Missed' : 'False alarm'}: ${a} | ${b}`);
}

async function printRealText(check: Checker, folder: string, { split, limit, listsMistakes }: AccuracyOptions) {
  const agents = readAgents(folder, split);
  const words = countWords(agents);
  console.log(`\nMarks in ${agents.map(({ name }) => name).join(', ')}: ${words} words`);
  for (const isOnDemand of [true, false]) {
    const marks = await falseMarks(agents, check, isOnDemand);
    const conflicts = marks.filter(({ isConflict }) => isConflict).length;
    console.log(
      `  Skills ${isOnDemand ? 'on demand' : 'always loaded'}: ${conflicts} conflicts, ` +
        `${((conflicts * 10_000) / words).toFixed(1)} in 10,000 words (target: at most 2); ${marks.length - conflicts} warnings`,
    );
    if (listsMistakes && !isOnDemand)
      for (const { places } of marks) console.log(`    ${places.map(({ text }) => text).join(' | ')}`);
  }

  const random = new Random(1);
  const clashes = readPairs(split).filter(({ conflict, lang }) => conflict && lang === 'en');
  const planted = await plantPairs(agents, random.sample(clashes, Math.min(limit, PLANTED)), check, random);
  const written = split === 'development' ? readWritten(WRITTEN, agents) : [];
  const against = await plantAgainstOwnRules(written.slice(0, limit), check, random);
  console.table({ 'Both sides planted': row(planted, '75%'), 'Against the agent’s own rules': row(against, '75%') });
  if (listsMistakes) listMistakes(against);
}

export async function printAccuracy(check: Checker, options: AccuracyOptions): Promise<void> {
  const pairs = await checkPairs(new Random(1).sample(readPairs(options.split), options.limit), check);
  const ordinary = pairs.filter(({ isReworded }) => !isReworded);
  const inLanguage = (language: string) =>
    row(
      ordinary.filter(({ lang }) => lang === language),
      '80%, 3%',
    );
  console.table({
    English: inLanguage('en'),
    Chinese: inLanguage('zh'),
    'One side in each': inLanguage('mixed'),
    Reworded: row(
      pairs.filter(({ isReworded }) => isReworded),
      '70%, 5%',
    ),
    'Output constraints': row(
      pairs.filter(({ kind }) => CONSTRAINT_KINDS.includes(kind)),
      '65%',
    ),
  });
  if (options.listsMistakes) listMistakes(pairs);
  if (options.folder) await printRealText(check, options.folder, options);
}
