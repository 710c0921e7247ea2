// A Chat Completions endpoint over the Agents SDK alone: no token, no limits, no memory of conversations.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import process from 'node:process';
import { json } from 'node:stream/consumers';
import { Agent, Runner, tool } from '@openai/agents-core';
import { OpenAIChatCompletionsModel } from '@openai/agents-openai';
import OpenAI from 'openai';

/** @type {import('../evals/workload.ts').Workload & { baseUrl: string, model: string }} */
const { baseUrl, model, prompt, tools } = JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8'));
const agent = new Agent({
  name: 'Assistant',
  instructions: prompt,
  model: new OpenAIChatCompletionsModel(new OpenAI({ baseURL: baseUrl, apiKey: 'none', maxRetries: 0 }), model),
  modelSettings: {},
  tools: tools.map((definition) => tool({ ...definition, strict: false, execute: () => 'ok' })),
});
const runner = new Runner({ tracingDisabled: true });

/** @type {(request: import('node:http').IncomingMessage, response: import('node:http').ServerResponse) => Promise<void>} */
async function answer(request, response) {
  const { messages, stream } = /** @type {{ messages: { role: 'user', content: string }[], stream: boolean }} */ (
    await json(request)
  );
  if (!stream) {
    const { finalOutput: content } = await runner.run(agent, messages);
    return void response.end(JSON.stringify({ choices: [{ message: { role: 'assistant', content } }] }));
  }
  const result = await runner.run(agent, messages, { stream: true });
  for await (const content of result.toTextStream()) {
    response.write(`data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`);
  }
  response.end('data: [DONE]\n\n');
}

const server = createServer({ keepAliveTimeout: 65_000 }, (request, response) => void answer(request, response));
server.listen(0, '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  process.stdout.write(JSON.stringify({ url: `http://127.0.0.1:${port}` }));
});
