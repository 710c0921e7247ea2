// The least that can send the workload: the `openai` client, storing nothing.
import { readFileSync } from 'node:fs';
import process from 'node:process';
import OpenAI from 'openai';

/** @type {import('./workload.ts').Workload & { baseUrl: string, model: string }} */
const { baseUrl, model, prompt, tools, cases, concurrency } = JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8'));
const client = new OpenAI({ baseURL: baseUrl, apiKey: 'none', maxRetries: 0 });
/** @type {OpenAI.ChatCompletionTool[]} */
const functions = tools.map((tool) => ({ type: 'function', function: tool }));

const queue = cases.values();
let passed = 0;
async function work() {
  for (const { input, expected } of queue) {
    /** @type {OpenAI.ChatCompletionMessageParam[]} */
    const messages = [
      { role: 'system', content: prompt },
      { role: 'user', content: input },
    ];
    const { choices } = await client.chat.completions.create({ model, messages, tools: functions });
    if (choices[0]?.message.content?.includes(expected)) passed++;
  }
}
await Promise.all(Array.from({ length: concurrency }, work));
process.stdout.write(JSON.stringify({ passed }));
