import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { Detector } from '#engine/conflicts/detector.ts';

const FOLDER = join(import.meta.dirname, 'pairs');
const pairSchema = z.object({
  id: z.string(),
  a: z.string(),
  b: z.string(),
  conflict: z.boolean(),
  kind: z.string(),
  lang: z.enum(['en', 'zh', 'mixed']),
});

export type Pair = z.infer<typeof pairSchema>;
export type ScoredPair = Pair & { isFlagged: boolean };

export interface Batch {
  name: string;
  pairs: ScoredPair[];
}

/** Each side is a text of its own, as if in two bundles. */
function score(pair: Pair, detector: Detector): ScoredPair {
  const isFlagged = detector.conflicts([pair.a, pair.b]).some(({ sides: [a, b] }) => a.text !== b.text);
  return { ...pair, isFlagged };
}

export function readBatches(): { name: string; pairs: Pair[] }[] {
  return readdirSync(FOLDER)
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .map((file) => {
      const lines = readFileSync(join(FOLDER, file), 'utf8').trim().split('\n');
      return { name: basename(file, '.jsonl'), pairs: lines.map((line) => pairSchema.parse(JSON.parse(line))) };
    });
}

export function scoredBatches(): Batch[] {
  const detector = new Detector();
  return readBatches().map(({ name, pairs }) => ({ name, pairs: pairs.map((pair) => score(pair, detector)) }));
}
