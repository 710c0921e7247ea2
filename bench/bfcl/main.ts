import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeWorkspace } from '#testing/workspace.ts';
import { type Answer, bfclWorkspace, type Question } from './workspace.ts';

const FILE = 'BFCL_v4_multiple.json';
const CREDIT =
  'The cases and tools come from the Berkeley Function Calling Leaderboard (Gorilla project, UC Berkeley), under Apache-2.0.\n';

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

function readLines<T>(path: string): T[] {
  if (!existsSync(path)) fail(`${path} is missing.`);
  const lines = readFileSync(path, 'utf8').trim().split(/\s*\n/);
  return lines.map((line) => JSON.parse(line) as T);
}

const [source, target, count = '8'] = process.argv.slice(2);
if (!source || !target || !/^[1-9]\d*$/.test(count)) {
  fail('Usage: npm run bench:bfcl -- BFCL_FOLDER NEW_WORKSPACE [CASES_PER_BUNDLE]');
}
if (existsSync(target) && readdirSync(target).length > 0) fail(`${target} is not empty.`);

const questions = readLines<Question>(join(source, FILE));
const answers = readLines<Answer>(join(source, 'possible_answer', FILE));
const files = bfclWorkspace(questions, answers, Number(count));
writeWorkspace(target, {
  ...files,
  'studio.yaml': { format: 1, name: 'Berkeley function calling' },
  'NOTICE.md': CREDIT,
});
console.log(`Wrote ${target}. Its agent is "assistant".`);
