import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import type { Split } from './agents.ts';

const FOLDER = join(import.meta.dirname, 'pairs');
/** Nothing is trained or tuned on these. Do not read them. */
const HELD_OUT = [6, 13, 14, 19, 20, 23, 24].map((number) => `blind-${number}`);
const DEVELOPMENT = [10, 18, 22].map((number) => `blind-${number}`);
/** The author of each was told to reuse no sentence pattern of its first batch. */
const REWORDED = [4, 6, 8, 10, 12, 14].map((number) => `blind-${number}`);

const pairSchema = z.object({
  id: z.string(),
  a: z.string(),
  b: z.string(),
  conflict: z.boolean(),
  kind: z.string(),
  lang: z.enum(['en', 'zh', 'mixed']),
});

export type Pair = z.infer<typeof pairSchema> & { isReworded: boolean };

function splitFor(batch: string): Split {
  return HELD_OUT.includes(batch) ? 'held-out' : DEVELOPMENT.includes(batch) ? 'development' : 'training';
}

export function readPairs(split: Split): Pair[] {
  return readdirSync(FOLDER)
    .map((file) => basename(file, '.jsonl'))
    .filter((batch) => splitFor(batch) === split)
    .sort()
    .flatMap((batch) =>
      readFileSync(join(FOLDER, `${batch}.jsonl`), 'utf8')
        .trim()
        .split('\n')
        .map((line) => ({ ...pairSchema.parse(JSON.parse(line)), isReworded: REWORDED.includes(batch) })),
    );
}
