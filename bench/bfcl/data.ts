import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonObject } from '#shared/json.ts';

const FILE = 'BFCL_v4_multiple.json';

interface Tool {
  name: string;
  description: string;
  parameters: JsonObject;
}

interface Question {
  id: string;
  question: { content: string }[][];
  function: Tool[];
}

interface Answer {
  id: string;
  ground_truth: Record<string, BerkeleyCase['accepted']>[];
}

/** A question with its right tool. */
export interface BerkeleyCase {
  id: string;
  input: string;
  tool: Tool;
  /** For each argument, the values that count as right. An empty text means that it may be left out. */
  accepted: Record<string, unknown[]>;
}

export function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

function readLines<T>(path: string): T[] {
  if (!existsSync(path)) fail(`${path} is missing.`);
  const lines = readFileSync(path, 'utf8').trim().split(/\s*\n/);
  return lines.map((line) => JSON.parse(line) as T);
}

export function readCases(folder: string): BerkeleyCase[] {
  const answers = readLines<Answer>(join(folder, 'possible_answer', FILE));
  const truths = new Map(answers.map(({ id, ground_truth: [call] }) => [id, Object.entries(call ?? {})[0]]));
  return readLines<Question>(join(folder, FILE)).flatMap(({ id, question, function: offered }) => {
    const [name, accepted = {}] = truths.get(id) ?? [];
    const tool = offered.find((candidate) => candidate.name === name);
    const lines = question.flat().map(({ content }) => content);
    return tool ? { id, input: lines.join('\n'), tool, accepted } : [];
  });
}
