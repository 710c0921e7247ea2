import { existsSync, readdirSync } from 'node:fs';
import { writeWorkspace } from '#testing/workspace.ts';
import { fail, readCases } from './data.ts';
import { bfclWorkspace } from './workspace.ts';

const CREDIT =
  'The cases and tools come from the Berkeley Function Calling Leaderboard (Gorilla project, UC Berkeley), under Apache-2.0.\n';

const [source, target, count = '8'] = process.argv.slice(2);
if (!source || !target || !/^[1-9]\d*$/.test(count)) {
  fail('Usage: npm run bench:bfcl -- BFCL_FOLDER NEW_WORKSPACE [CASES_PER_BUNDLE]');
}
if (existsSync(target) && readdirSync(target).length > 0) fail(`${target} is not empty.`);

const files = bfclWorkspace(readCases(source), Number(count));
writeWorkspace(target, {
  ...files,
  'studio.yaml': { format: 1, name: 'Berkeley function calling' },
  'NOTICE.md': CREDIT,
});
console.log(`Wrote ${target}. Its agent is "assistant".`);
