import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Detector } from '#engine/conflicts/detector.ts';
import { type Sketch, suspicionsOf } from '#engine/conflicts/weigh/weigher.ts';
import { packageRoot } from '#runtime/base/package.ts';
import { sum } from '#shared/numbers.ts';
import { isHeldOut } from './first-scores.ts';
import { readBatches } from './pairs.ts';
import { readTexts } from './texts.ts';

const TARGET = join(packageRoot, 'engine/conflicts/weigh/weights.json');
const ROUNDS = 600;
const STEP = 0.3;
/** A pair scores as its strongest suspicion. This is how sharply the fit singles that one out. */
const SHARPNESS = 2;
/** Pairs by the rules' own author, and the many pairs of a real text, would otherwise outvote the blind ones. */
const SHARES = { blind: 1, own: 0.7, real: 0.3 };

interface Example {
  isConflict: boolean;
  share: number;
  /** The signs of each suspicion. */
  suspicions: string[][];
}

const detector = new Detector();
const sketchesOf = (text: string) => detector.rulesOf(text).map(({ reading }) => reading.sketch);

function exampleOf(left: Sketch[], right: Sketch[], isConflict: boolean, share: number): Example[] {
  const suspicions = left
    .flatMap((a) =>
      right.filter(({ keys }) => keys.some((key) => a.keys.includes(key))).flatMap((b) => suspicionsOf(a, b)),
    )
    .map(({ evidence }) => evidence);
  return suspicions.length > 0 ? [{ isConflict, share, suspicions }] : [];
}

function examplesIn(folder: string): Example[] {
  const texts = readTexts(folder);
  if (texts.length === 0) throw new Error('Name a folder of real texts: npm run bench:conflicts:fit -- FOLDER');
  const labelled = readBatches()
    .filter((batch) => !isHeldOut(batch))
    .flatMap(({ name, pairs }) =>
      pairs.flatMap(({ a, b, conflict }) =>
        exampleOf(sketchesOf(a), sketchesOf(b), conflict, name.startsWith('batch') ? SHARES.own : SHARES.blind),
      ),
    );
  const agreeing = texts.flatMap(({ text }) =>
    sketchesOf(text).flatMap((a, index, all) =>
      all.slice(0, index).flatMap((b) => exampleOf([a], [b], false, SHARES.real)),
    ),
  );
  return [...labelled, ...agreeing];
}

/** Logistic regression by AdaGrad. A sign for one family alone is held nearer to zero than a general one. */
function fit(examples: Example[]): Record<string, number> {
  const signs = new Map<string, { weight: number; slope: number; travelled: number }>();
  for (const name of examples.flatMap(({ suspicions }) => suspicions.flat()).sort())
    signs.set(name, { weight: 0, slope: 0, travelled: 1e-9 });
  const rows = examples.map((example) => ({
    ...example,
    suspicions: example.suspicions.map((names) => names.flatMap((name) => signs.get(name) ?? [])),
  }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, sign] of signs) sign.slope = sign.weight * (name.includes(':') ? 3 : 0.75);
    for (const { suspicions, isConflict, share } of rows) {
      const strengths = suspicions.map((own) => Math.exp(SHARPNESS * sum(own.map(({ weight }) => weight))));
      const total = sum(strengths);
      const error = share * (1 / (1 + total ** (-1 / SHARPNESS)) - Number(isConflict));
      for (const [index, own] of suspicions.entries())
        for (const sign of own) sign.slope += (error * (strengths[index] ?? 0)) / total;
    }
    for (const sign of signs.values()) {
      sign.travelled += sign.slope ** 2;
      sign.weight -= (STEP * sign.slope) / Math.sqrt(sign.travelled);
    }
  }
  const rounded = [...signs].map(([name, { weight }]) => [name, Math.round(weight * 100) / 100] as const);
  return Object.fromEntries(rounded.filter(([, weight]) => Math.abs(weight) >= 0.03));
}

const examples = examplesIn(process.argv[2] ?? '');
const weights = fit(examples);
writeFileSync(TARGET, `${JSON.stringify(weights, null, 2)}\n`);
console.log(`Fitted ${Object.keys(weights).length} weights to ${examples.length} pairs of sentences.`);
