import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { ModelRequest } from '@openai/agents-core';
import { Host } from '#runtime/host/host.ts';
import { SAMPLING } from '#runtime/models/built-in/protocol.ts';
import { addModelFile } from '#runtime/models/built-in/setup.ts';
import { chooseModel } from '#runtime/models/choose.ts';
import { singleRequest } from '#runtime/models/complete.ts';
import { type ChosenModel, ModelError } from '#runtime/models/model.ts';
import { isJson } from '#shared/json.ts';
import { standardSchema } from '#shared/tools/schema.ts';
import { makeTempFolder } from '#testing/workspace.ts';
import { type BerkeleyCase, fail, readCases } from './data.ts';
import { startLlamaServer } from './llama-server.ts';
import { hasRightArguments } from './score.ts';

const USAGE = 'Usage: npm run bench:built-in -- BFCL_FOLDER MODEL.gguf [--cases 100]';
/** Cases that are offered each other's tools, and so share a prompt. */
const GROUP = 4;
const MAX_OUTPUT = 256;
const MOST_POINTS_BEHIND = 3;

const OUTCOMES = ['right', 'wrong call', 'no call', 'ran on'] as const;

type Outcome = (typeof OUTCOMES)[number];
interface Trial {
  side: string;
  temperature: number;
  outcome: Outcome;
  reply: string;
}

const toolName = ({ tool }: BerkeleyCase): string => tool.name.replaceAll('.', '_');

function offered(group: BerkeleyCase[]): ModelRequest['tools'] {
  return group.map((item) => ({
    type: 'function',
    name: toolName(item),
    description: item.tool.description,
    parameters: standardSchema(item.tool.parameters) as never,
    strict: false,
  }));
}

async function ask(model: ChosenModel, item: BerkeleyCase, group: BerkeleyCase[], temperature: number) {
  const request = singleRequest(model, { system: 'Call the one tool that fits the question.', user: item.input });
  const modelSettings = { temperature, maxTokens: MAX_OUTPUT };
  try {
    const { output } = await model.open().getResponse({ ...request, modelSettings, tools: offered(group) });
    const calls = output.filter((part) => part.type === 'function_call');
    const isRight = ({ name, arguments: args }: (typeof calls)[number]) =>
      name === toolName(item) && isJson(args) && hasRightArguments(JSON.parse(args), item.accepted);
    const reply = calls.map(({ name, arguments: args }) => `${name}(${args})`).join(' ');
    if (calls.length === 0) return { outcome: 'no call', reply } as const;
    return { outcome: calls.length === 1 && calls.every(isRight) ? 'right' : 'wrong call', reply } as const;
  } catch (error) {
    if (!(error instanceof ModelError) || !['output-limit', 'malformed-call'].includes(error.failure)) throw error;
    return { outcome: 'ran on', reply: error.message } as const;
  }
}

async function runTrials(side: string, host: Host, cases: BerkeleyCase[], temperatures: number[]): Promise<Trial[]> {
  const model = await chooseModel(host, 'default');
  const trials: Trial[] = [];
  for (const [at, item] of cases.entries()) {
    const first = at - (at % GROUP);
    for (const temperature of temperatures) {
      const trial = { side, temperature, ...(await ask(model, item, cases.slice(first, first + GROUP), temperature)) };
      console.error(`${side} | ${item.id} | ${temperature} | ${trial.outcome} | ${trial.reply}`);
      trials.push(trial);
    }
  }
  return trials;
}

async function runBoth(path: string, cases: BerkeleyCase[]): Promise<Trial[]> {
  const env = { BUNDLE_STUDIO_HOME: makeTempFolder(), BUNDLE_STUDIO_THREADS: '1' };
  const server = await startLlamaServer(path);
  const builtIn = new Host({ kind: 'cli', env });
  const served = new Host({ kind: 'cli', env, modelOverride: { model: 'served', baseUrl: server.url, api: 'chat' } });
  try {
    await addModelFile(builtIn, path);
    // They are compared at 0, where no difference is chance. Arguments run on more readily at the usual temperature.
    const ours = await runTrials('built-in', builtIn, cases, [0, SAMPLING.temperature]);
    return [...ours, ...(await runTrials('llama-server', served, cases, [0]))];
  } finally {
    server.stop();
    await Promise.all([builtIn.close(), served.close()]);
    rmSync(env.BUNDLE_STUDIO_HOME, { recursive: true });
  }
}

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { cases: { type: 'string', default: '100' } },
});
const [folder, file] = positionals;
if (!folder || !file || !/^[1-9]\d*$/.test(values.cases)) fail(USAGE);
const cases = readCases(folder)
  .filter((item, at, all) => all.findIndex((other) => toolName(other) === toolName(item)) === at)
  .slice(0, Number(values.cases));
const all = await runBoth(resolve(file), cases);

const rows = Map.groupBy(all, ({ side, temperature }) => `${side} at ${temperature}`);
const count = (row: string, outcome: Outcome): number =>
  rows.get(row)?.filter((trial) => trial.outcome === outcome).length ?? 0;
const counts = (row: string) => Object.fromEntries(OUTCOMES.map((outcome) => [outcome, count(row, outcome)]));
console.table(Object.fromEntries(rows.keys().map((row) => [row, counts(row)])));

const lead = (100 * (count('built-in at 0', 'right') - count('llama-server at 0', 'right'))) / cases.length;
console.log(`Built-in minus llama-server: ${lead.toFixed(1)} points in ${cases.length} trials.`);
const ranOn = all.some(({ side, outcome }) => side === 'built-in' && outcome === 'ran on');
if (lead < -MOST_POINTS_BEHIND || ranOn) process.exitCode = 1;
