// The workload through the Agents SDK alone: no streaming, no tracing, storing nothing.
import { readFileSync } from 'node:fs';
import process from 'node:process';
import { Agent, Runner, tool } from '@openai/agents-core';
import { OpenAIChatCompletionsModel } from '@openai/agents-openai';
import OpenAI from 'openai';

/** @type {import('./workload.ts').Workload & { baseUrl: string, model: string }} */
const { baseUrl, model, prompt, tools, cases, concurrency } = JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8'));
const client = new OpenAI({ baseURL: baseUrl, apiKey: 'none', maxRetries: 0 });
const agent = new Agent({
  name: 'Assistant',
  instructions: prompt,
  model: new OpenAIChatCompletionsModel(client, model),
  modelSettings: {},
  tools: tools.map((definition) => tool({ ...definition, strict: false, execute: () => 'ok' })),
});
const runner = new Runner({ tracingDisabled: true });

const queue = cases.values();
let passed = 0;
async function work() {
  for (const { input, expected } of queue) {
    const { finalOutput } = await runner.run(agent, input);
    if (finalOutput?.includes(expected)) passed++;
  }
}
await Promise.all(Array.from({ length: concurrency }, work));
process.stdout.write(JSON.stringify({ passed }));
