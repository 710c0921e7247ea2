import { range } from '#engine/evals/plans/trials.ts';
import type { Script } from '#testing/scripted-server.ts';
import { agentFiles, bundleFiles, type Files } from '#testing/workspace.ts';

export const CONCURRENCY = 32;

/** About 2 KB. */
const PROMPT = range(26)
  .map((at) => `Rule ${at}: answer questions about fees briefly, and name the matter they concern.`)
  .join('\n');

const TOOLS = range(12).map((at) => ({
  name: `look_up_${at}`,
  description: `Looks up records of kind ${at} for one matter, and returns the newest first.`,
  parameters: {
    type: 'object' as const,
    properties: {
      matter: { type: 'string', description: 'The id of the matter.' },
      limit: { type: 'integer', description: 'The most records to return.' },
    },
    required: ['matter'],
    additionalProperties: true as const,
  },
}));

/** Every answer differs, as a real model's would, so that storing them is not made cheap by their being alike. */
export const answerOf = ({ user }: Parameters<Script>[0]) => `${user} The fee is due at the end of the month.`;

/** What the bare scripts read. */
export function workloadOf(count: number) {
  const cases = range(count).map((at) => ({ input: `When is the fee of matter ${at} due?`, expected: `matter ${at}` }));
  return { prompt: PROMPT, tools: TOOLS, cases, concurrency: CONCURRENCY };
}

export type Workload = ReturnType<typeof workloadOf>;

/** The same workload as the agent `assistant`, with its cases in JSON Lines. */
export function workspaceOf({ prompt, tools, cases }: Workload): Files {
  const canned = tools.map(({ parameters, ...tool }) => ({
    kind: 'canned',
    ...tool,
    input: parameters,
    replies: [{ result: 'ok' }],
  }));
  const lines = cases.map(({ input, expected }, at) =>
    JSON.stringify({ id: `case-${at}`, input, expect: [{ contains: expected }] }),
  );
  return {
    ...agentFiles('assistant', { bundles: ['fees'] }),
    ...bundleFiles('fees', { instructions: prompt, tools: canned }),
    'bundles/fees/evals.yaml': { cases: 'cases.jsonl' },
    'bundles/fees/cases.jsonl': `${lines.join('\n')}\n`,
  };
}
