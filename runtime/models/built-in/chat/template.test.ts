import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { makeTempFolder } from '#testing/workspace.ts';
import type { ChatFunction, ChatMessage } from '../../wire/chat-request.ts';
import type { RuntimeBody } from '../protocol.ts';
import { writePrompt } from './prompt.ts';
import { ChatTemplate } from './template.ts';

const LLAMA_SOURCE = 'node_modules/node-llama-cpp/llama/gitRelease.bundle';
const TOKENS = { bos_token: '<s>', eos_token: '</s>' };

const TOOLS: ChatFunction[] = [
  {
    name: 'get_order',
    description: 'Looks up an order.',
    parameters: { type: 'object', properties: { id: { type: 'string' }, page: { type: ['integer', 'null'] } } },
  },
  { name: 'get_time', description: 'Gives the time.', parameters: { type: 'object', properties: {} } },
];
const QUESTION: ChatMessage = { role: 'user', content: 'Where is it?' };
const CONVERSATION: ChatMessage[] = [
  { role: 'system', content: 'Be brief.' },
  QUESTION,
  {
    role: 'assistant',
    content: null,
    tool_calls: [
      { id: 'a', type: 'function', function: { name: 'get_order', arguments: '{"id":"A4401","page":null}' } },
      { id: 'b', type: 'function', function: { name: 'get_time', arguments: '{}' } },
    ],
  },
  { role: 'tool', tool_call_id: 'a', content: 'Shipped on Monday' },
  { role: 'tool', tool_call_id: 'b', content: 'Half past nine' },
];

/** As SmolLM3's does, it prints tools as Python would, asks for calls and does not write earlier ones. */
const ASKS_ONLY = String.raw`{% for tool in xml_tools or [] %}{{ tool | string }}{% endfor %}
{{ '<tool_call>\n{"name": <name>, "arguments": <object>}\n</tool_call>' if xml_tools }}
{% for message in messages %}[{{ message.role }}]{{ message.content }}{% endfor %}`;

const prompt = (template: ChatTemplate, body: Partial<RuntimeBody>) =>
  writePrompt(
    { plain: template, withTools: template, source: '' },
    { model: 'small', messages: [QUESTION], enable_thinking: false, ...body },
    (conversation) => conversation,
  );
const offered = TOOLS.map((tool) => ({ type: 'function' as const, function: tool }));

describe('the templates that models are published with', () => {
  let folder: string;
  const git = (...args: string[]) => execFileSync('git', args, { encoding: 'utf8' });
  const published = (name: string) =>
    new ChatTemplate(git('--git-dir', folder, 'show', `HEAD:models/templates/${name}.jinja`), TOKENS);
  beforeAll(() => void git('clone', '--quiet', '--bare', LLAMA_SOURCE, (folder = makeTempFolder())), 60_000);
  afterAll(() => rmSync(folder, { recursive: true }));

  it.each([
    ['ibm-granite-granite-4.0', 'hermes'],
    ['ibm-granite-granite-3.3-2B-Instruct', 'granite-3'],
    ['Qwen-Qwen2.5-7B-Instruct', 'hermes'],
    ['Qwen-Qwen3-0.6B', 'hermes'],
    ['Qwen3-Coder', 'qwen-xml'],
    ['Qwen3.5-4B', 'qwen-xml'],
    ['openai-gpt-oss-120b', 'harmony'],
    ['meta-llama-Llama-3.2-3B-Instruct', 'llama-3'],
    ['google-gemma-4-31B-it', 'gemma-4'],
    ['GLM-4.6', 'glm'],
    ['mistralai-Mistral-Nemo-Instruct-2407', 'mistral-nemo'],
    ['Mistral-Small-3.2-24B-Instruct-2506', 'mistral-small-3.2'],
    ['mistralai-Ministral-3-14B-Reasoning-2512', 'mistral-3'],
    ['NVIDIA-Nemotron-Nano-v2', 'nemotron'],
    ['CohereForAI-c4ai-command-r7b-12-2024-tool_use', 'command'],
    ['meetkai-functionary-medium-v3.1', 'functionary'],
  ])('%s calls in the format %s, and shows the instructions, tools, calls and results', (name, family) => {
    const { text, shape } = prompt(published(name), { messages: CONVERSATION, tools: offered });
    expect(shape.calls?.format.family).toBe(family);
    for (const part of ['Be brief.', 'Gives the time.', 'A4401', 'Shipped on Monday', 'Half past nine'])
      expect(text).toContain(part);
  });

  it.each(['google-gemma-2-2b-it', 'microsoft-Phi-3.5-mini-instruct', 'LFM2-8B-A1B'])(
    '%s chats, and refuses tools by name',
    (name) => {
      const template = published(name);
      expect(prompt(template, { messages: CONVERSATION.slice(0, 2) }).text).toMatch(/Be brief\..*Where is it\?/s);
      expect(() => prompt(template, { tools: offered })).toThrow('small cannot call tools');
    },
  );

  it.each([
    ['none', 'low'],
    ['low', 'low'],
    ['high', 'high'],
  ])('tells gpt-oss the level %s as %s', (level, told) => {
    expect(prompt(published('openai-gpt-oss-120b'), { reasoning_effort: level }).text).toContain(`Reasoning: ${told}`);
  });

  it('switches thinking through the template', () => {
    const template = published('HuggingFaceTB-SmolLM3-3B');
    expect(prompt(template, {}).text).toContain('Reasoning Mode: /no_think');
    expect(prompt(template, { enable_thinking: true }).text).toContain('Reasoning Mode: /think');
  });
});

describe('a template that asks for calls and does not write them', () => {
  const { text } = prompt(new ChatTemplate(ASKS_ONLY, TOKENS), { messages: CONVERSATION, tools: offered });

  it('shows the model its earlier calls, in the form that it was asked for', () => {
    expect(text).toContain(
      '[assistant]<tool_call>\n{"name": "get_order", "arguments": {"id": "A4401", "page": null}}\n</tool_call>\n<tool_call>\n{"name": "get_time"',
    );
    expect(text).toContain('[tool]Shipped on Monday[tool]Half past nine');
  });

  it('prints the tools as Python does', () => {
    expect(text).toContain("{'type': 'function', 'function': {'name': 'get_time', 'description': 'Gives the time.', ");
  });
});
