import { mkdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { parse } from 'yaml';
import { askJudge } from '#engine/evals/checks/ask-judge.ts';
import { mismatchOf } from '#engine/evals/checks/patterns.ts';
import { scoreTrial } from '#engine/evals/checks/score.ts';
import { Host } from '#runtime/host/host.ts';
import { chooseRealModel } from '#runtime/models/ask-json.ts';
import { addModelFile } from '#runtime/models/built-in/setup.ts';
import { Journal } from '#runtime/run/journal.ts';
import { Records } from '#shared/records/records.ts';
import { DEFAULT_MODEL } from '#shared/workspace/agent.ts';
import type { Check } from '#shared/workspace/suite.ts';
import { getModel } from '../real/get-model.ts';

interface Entry {
  question: string;
  check: Check;
  right: string[];
  wrong: string[];
}

const { values } = parseArgs({
  options: {
    model: { type: 'string' },
    folder: { type: 'string', default: 'dist/bench-judge' },
    tuning: { type: 'boolean' },
  },
});
const folder = resolve(values.folder);
mkdirSync(folder, { recursive: true });
const host = new Host({ kind: 'cli', env: { ...process.env, BUNDLE_STUDIO_HOME: join(folder, 'settings') } });
await addModelFile(host, values.model ? resolve(values.model) : await getModel('smollm3', folder));
const judge = await chooseRealModel(host, DEFAULT_MODEL);
const entries = parse(readFileSync(join(import.meta.dirname, 'replies.yaml'), 'utf8')) as Entry[];

function score({ question, check }: Entry, reply: string) {
  const journal = new Journal([]);
  journal.append(null, { type: 'message', role: 'user', text: question });
  journal.append(null, { type: 'message', role: 'assistant', text: reply });
  journal.append(null, { type: 'completion', status: 'completed', output: reply });
  const records = new Records(new Map());
  return scoreTrial({ id: 'case', input: question, expect: [check] }, journal.events, {
    matcher: { mismatch: async (match) => mismatchOf(match) },
    readFile: () => null,
    records: { start: records, after: async () => ({ records, faults: [] }) },
    judge: (request) => askJudge(judge, request, {}),
    decision: () => null,
  });
}

const counts: Record<string, Record<string, number>> = {};
try {
  for (const entry of entries.filter((_, at) => at % 2 === (values.tuning ? 0 : 1))) {
    for (const label of ['right', 'wrong'] as const) {
      for (const reply of entry[label]) {
        const { outcome, checks } = await score(entry, reply);
        const row = (counts[`${'answer' in entry.check ? 'answer' : 'judge'}, ${label}`] ??= {});
        row[outcome] = (row[outcome] ?? 0) + 1;
        if (outcome !== (label === 'right' ? 'pass' : 'fail'))
          console.log(`${outcome}: ${checks[0]?.label}\n  ${reply.slice(0, 200)}\n  ${checks[0]?.detail}`);
      }
    }
  }
} finally {
  await host.close();
}
console.table(counts);
