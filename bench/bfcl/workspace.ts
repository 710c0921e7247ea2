import { standardSchema } from '#shared/tools/schema.ts';
import type { JsonObject } from '#shared/json.ts';
import { agentFiles, bundleFiles, type Files } from '#testing/workspace.ts';
import type { BerkeleyCase } from './data.ts';

/** The Berkeley questions have no subjects, so each goes to the first bundle that its tool's description fits. */
const SUBJECTS = [
  {
    id: 'maths',
    name: 'Maths',
    match: /triangle|circle|area of|equation|derivative|integral|divisor|multiple|probability|prime/i,
  },
  { id: 'finance', name: 'Finance', match: /stock|invest|interest|loan|currency|revenue|financ|profit|bank/i },
  {
    id: 'travel',
    name: 'Travel',
    match: /hotel|flight|restaurant|weather|route|museum|distance between two (cities|loc)|time ?zone/i,
  },
];

/** Only arguments with one right value, a plain one, are checked. */
function certainArguments(accepted: Record<string, unknown[]>): JsonObject {
  const certain = Object.entries(accepted).filter(
    ([, [value, ...others]]) => others.length === 0 && value !== '' && typeof value !== 'object',
  );
  return Object.fromEntries(certain.map(([name, [value]]) => [name, value]));
}

/** A bundle for each subject, holding the right tool of each of its cases. All the other tools are the distractors. */
export function bfclWorkspace(cases: BerkeleyCase[], casesPerBundle: number): Files {
  const bundles = SUBJECTS.map((subject) => ({ ...subject, tools: [] as object[], cases: [] as object[] }));
  const names = new Set<string>();
  // Short definitions come first, to keep the prompt within a small model's reach.
  const shortestFirst = cases.toSorted((a, b) => JSON.stringify(a.tool).length - JSON.stringify(b.tool).length);
  for (const { id, input, tool, accepted } of shortestFirst) {
    const bundle = bundles.find(({ match }) => match.test(tool.description));
    if (!bundle || names.has(tool.name) || bundle.cases.length >= casesPerBundle) continue;
    names.add(tool.name);
    bundle.tools.push({
      name: tool.name,
      kind: 'canned',
      description: tool.description,
      input: standardSchema(tool.parameters),
      replies: [{ result: { reference: id } }],
    });
    bundle.cases.push({ id, input, expect: [{ calls: { tool: tool.name, with: certainArguments(accepted) } }] });
  }
  const agent = agentFiles('assistant', {
    name: 'Assistant',
    bundles: bundles.map(({ id }) => id),
    budget: { turns: 3 },
  });
  return bundles.reduce(
    (files, { id, name, tools, cases }) => ({
      ...files,
      ...bundleFiles(id, {
        name,
        owner: `${name} team`,
        instructions: `For a question on ${id}, call the one ${id} tool that fits, then reply in one sentence.\n`,
        tools,
        cases,
      }),
    }),
    agent,
  );
}
