import { parseArgs } from 'node:util';
import { splitSentences } from '#runtime/formats/sentences.ts';
import { FIRST_SCORES, HELD_OUT, isHeldOut, type Score } from './first-scores.ts';
import { type Batch, scoredBatches, type ScoredPair } from './pairs.ts';
import { alarmsBetweenSections, alarmsIn, plantPairs, readTexts, wordCount } from './texts.ts';
import { measureTimings } from './timings.ts';

const AGENT_SENTENCES = 1000;

const share = (part: number, whole: number) =>
  whole === 0 ? '' : `${part}/${whole} (${((100 * part) / whole).toFixed(1)}%)`;
const ms = (time: number) => `${time.toFixed(1)} ms`;

function scoreOf(pairs: ScoredPair[]): Score {
  const conflicts = pairs.filter(({ conflict }) => conflict);
  const nearMisses = pairs.filter(({ conflict }) => !conflict);
  const flagged = (list: ScoredPair[]) => list.filter(({ isFlagged }) => isFlagged).length;
  return {
    caught: flagged(conflicts),
    conflicts: conflicts.length,
    falseAlarms: flagged(nearMisses),
    nearMisses: nearMisses.length,
  };
}

function printScores(title: string, scores: [string, Score][]): void {
  console.log(`\n${title}`);
  const rows = scores.map(([name, { caught, conflicts, falseAlarms, nearMisses }]) => [
    name,
    { caught: share(caught, conflicts), 'false alarms': share(falseAlarms, nearMisses) },
  ]);
  console.table(Object.fromEntries(rows));
}

function printPairs(batches: Batch[]): void {
  const pairsIn = (names: string[]) => batches.filter(({ name }) => names.includes(name)).flatMap(({ pairs }) => pairs);
  const unseen = pairsIn(HELD_OUT.ordinary);
  const by = (key: (pair: ScoredPair) => string) =>
    [...Map.groupBy(unseen, key)].map(([name, group]): [string, Score] => [name, scoreOf(group)]);
  printScores('Recorded first scores, before any tuning on the batch', Object.entries(FIRST_SCORES));
  printScores(
    'Measured now, on the batches that were tuned on',
    batches.filter((batch) => !isHeldOut(batch)).map(({ name, pairs }) => [name, scoreOf(pairs)]),
  );
  printScores(
    'Held out, ordinary, by kind',
    by(({ kind }) => kind),
  );
  printScores(
    'Held out, ordinary, by language',
    by(({ lang }) => lang),
  );
  printScores('Held out (targets: 60% or more, 5% or fewer)', [
    ['ordinary', scoreOf(unseen)],
    ['reworded', scoreOf(pairsIn(HELD_OUT.reworded))],
    ['both', scoreOf(pairsIn(Object.values(HELD_OUT).flat()))],
  ]);
}

function printMistakes(pairs: ScoredPair[]): void {
  for (const { id, a, b, conflict, isFlagged } of pairs)
    if (conflict !== isFlagged) console.log(`${conflict ? 'Missed' : 'False alarm'} ${id}\n  ${a}\n  ${b}`);
}

function printTexts(folder: string, pairs: ScoredPair[]): void {
  const texts = readTexts(folder);
  if (texts.length === 0) throw new Error(`${folder} has no instruction-texts, tau2-bench or skills-* folder.`);
  const [alarms, words] = [alarmsIn(texts), wordCount(texts)];
  console.log(
    `\n${texts.length} real texts, ${words} words: ${alarms.length} alarms, ${((alarms.length * 5000) / words).toFixed(2)} per 5,000 words (target: at most 1)`,
  );
  for (const { name, conflict } of alarms)
    console.log([name, ...conflict.sides.map(({ sentence }) => sentence.text)].join('\n  '));
  console.log(`With each section as a bundle of its own: ${alarmsBetweenSections(texts)} alarms`);
  const caught = pairs.filter(({ conflict, isFlagged }) => conflict && isFlagged);
  const { found, exact } = plantPairs(texts, caught);
  console.log(
    `Caught pairs, planted in those texts: ${share(found, caught.length)} found again, ${share(exact, caught.length)} with no other sentence marked`,
  );
}

async function printTimings(pairs: ScoredPair[]): Promise<void> {
  const sentences = new Set(pairs.flatMap(({ a, b }) => splitSentences(`${a}\n\n${b}`).map(({ text }) => text)));
  const { cold, coldTenfold, recheck, awkward } = await measureTimings([...sentences].slice(0, AGENT_SENTENCES));
  const row = (result: string, target = '', met?: boolean) => ({ result, target, met: met ?? '' });
  console.log('\nTimings');
  console.table({
    'Cold check, 1,000 sentences': row(ms(cold)),
    'Recheck after a keystroke, p95': row(ms(recheck), 'under 50 ms', recheck < 50),
    'Recheck against cold check': row((recheck / cold).toFixed(3), 'under 0.1', recheck / cold < 0.1),
    'Cold check, ten times the text': row(
      `${(coldTenfold / cold).toFixed(1)} times`,
      'at most 15',
      coldTenfold / cold <= 15,
    ),
    ...Object.fromEntries(awkward.map(([name, time]) => [`1 MB of ${name}`, row(ms(time))])),
  });
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { mistakes: { type: 'boolean' } } });
const batches = scoredBatches();
const pairs = batches.flatMap((batch) => batch.pairs);
printPairs(batches);
if (values.mistakes) printMistakes(batches.filter((batch) => !isHeldOut(batch)).flatMap((batch) => batch.pairs));
if (positionals[0]) printTexts(positionals[0], pairs);
else console.log('\nReal texts were left out. To include them: npm run bench:conflicts -- FOLDER');
await printTimings(pairs);
