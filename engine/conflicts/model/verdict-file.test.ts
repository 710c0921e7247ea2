import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { tempFolder } from '#testing/studio.ts';
import { VerdictFile } from './verdict-file.ts';

const [KEY, TORN] = ['a'.repeat(24), 'b'.repeat(24)];

it('gives a later process the same verdict, and passes over a torn line', () => {
  const path = join(tempFolder(), 'cache', 'verdicts.txt');
  const file = new VerdictFile(path);
  file.set(KEY, { score: 1.23456, kind: 12 });
  file.save();
  appendFileSync(path, `${TORN} 3.00 1`);
  const later = new VerdictFile(path);
  expect([file.get(KEY), later.get(KEY), later.get(TORN)]).toEqual([
    { score: 1.23, kind: 12 },
    { score: 1.23, kind: 12 },
    undefined,
  ]);
});

it('works where it cannot save', () => {
  const notAFolder = join(tempFolder(), 'cache');
  writeFileSync(notAFolder, '');
  const file = new VerdictFile(join(notAFolder, 'verdicts.txt'));
  file.set(KEY, { score: 1, kind: 0 });
  file.save();
  expect(file.get(KEY)).toEqual({ score: 1, kind: 0 });
});
