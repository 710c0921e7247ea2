import { expect, it } from 'vitest';
import { evalStudio, oneBundle } from '#testing/evals.ts';
import type { Script } from '#testing/scripted-server.ts';

const NAMES = ['alpha', 'beta', 'gamma', 'delta'];

it('lets no trial find the files of the others, although all have written before any looks', async () => {
  const everyoneHasWritten = Promise.withResolvers<void>();
  const writers = new Set<string>();
  const seenBy = new Map<string, string>();
  const script: Script = async ({ user: name, toolResults }) => {
    if (toolResults.length === 0) {
      const write = (path: string) => ({ name: 'write_file', arguments: { path, content: `Secret of ${name}` } });
      return { calls: [write('draft.txt'), write(`${name}.txt`)] };
    }
    if (toolResults.length === 2) {
      if (writers.add(name).size === NAMES.length) everyoneHasWritten.resolve();
      await everyoneHasWritten.promise;
      const reads = ['draft', ...NAMES].map((file) => ({ name: 'read_file', arguments: { path: `${file}.txt` } }));
      return { calls: [{ name: 'list_files' }, { name: 'grep_files', arguments: { pattern: 'Secret' } }, ...reads] };
    }
    const successes = toolResults.slice(2).filter(({ text }) => text.includes('"status":"success"'));
    seenBy.set(name, successes.map(({ text }) => text).join('\n'));
    return `${successes.length} calls succeeded.`;
  };
  const cases = NAMES.map((id) => ({ id, input: id, expect: [{ equals: '4 calls succeeded.' }] }));
  const { evaluate } = await evalStudio(oneBundle(cases, { tools: [{ kind: 'files' }] }), script);

  const run = await evaluate({ plan: 'baseline', trials: 1, concurrency: NAMES.length });

  expect(run.suites).toMatchObject([{ score: 1 }]);
  for (const name of NAMES) expect(NAMES.filter((other) => seenBy.get(name)?.includes(other))).toEqual([name]);
});
