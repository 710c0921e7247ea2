import { expect, it } from 'vitest';
import { outlineOf } from './request-outline.ts';

const tool = { name: 'get_rate', description: 'Gives a rate.' };
const call = { name: 'get_rate', arguments: '{"tax":"vat"}' };

it.each([
  {
    model: 'm',
    tools: [{ type: 'function', function: tool }],
    messages: [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: 'Rate?' },
      { role: 'assistant', content: null, tool_calls: [{ function: call }] },
      { role: 'tool', content: '19%' },
    ],
  },
  {
    model: 'm',
    instructions: 'Be brief.',
    tools: [{ type: 'function', ...tool }],
    input: [
      { role: 'user', content: [{ type: 'input_text', text: 'Rate?' }] },
      { type: 'function_call', ...call },
      { type: 'function_call_output', output: '19%' },
    ],
  },
])('a request reads the same in both APIs', (body) => {
  const { head, messages } = outlineOf(body);
  expect([...head, ...messages].map(({ label, text }) => `${label} | ${text}`)).toEqual([
    'Settings | model: "m"',
    'Tools | get_rate: Gives a rate.',
    'Instructions | Be brief.',
    'User | Rate?',
    'Model | get_rate {"tax":"vat"}',
    'Tool result | 19%',
  ]);
});
