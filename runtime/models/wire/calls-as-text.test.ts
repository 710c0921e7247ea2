import { describe, expect, it } from 'vitest';
import { callModel, scriptedConnection } from '#testing/scripted-model.ts';
import { callWrittenIn } from './calls-as-text.ts';

const CALL = '<tool_call>\n{"name": "search", "arguments": {"q": "x"}}\n</tool_call>';
const isSearch = (name: string) => name === 'search';

describe('a tool call that comes back as text', () => {
  it.each([
    CALL,
    `Let me look. ${CALL}`,
    `${CALL}\nIt has shipped.`,
    '<tool_call>{"name": "serach", "arguments": {}}</tool_call>',
    '<tool_call>\n<function=search>\n<parameter=q>\nx\n</parameter>\n</function>\n</tool_call>',
    '[TOOL_CALLS]search[ARGS]{"q": "x"}',
    '<|python_tag|>{"name": "search", "parameters": {"q": "x"}}',
    '{"name": "search", "parameters": {"q": "x"}}',
    '[search(q="x")]',
    '<|tool_call|>[{"name": "search", "arguments": {}}]',
    '<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>search<｜tool▁sep｜>{}<｜tool▁call▁end｜><｜tool▁calls▁end｜>',
    '<|tool_calls_section_begin|><|tool_call_begin|>functions.search:0<|tool_call_argument_begin|>{}<|tool_call_end|>',
    '<minimax:tool_call>\n<invoke name="search"></invoke>\n</minimax:tool_call>',
    '<|channel|>commentary to=functions.search <|constrain|>json<|message|>{"q":"x"}',
  ])('is seen in %j', (text) => {
    expect(callWrittenIn(text, isSearch)).toBeDefined();
  });

  it.each([
    `A call looks like this:\n\`\`\`\n${CALL}\n\`\`\``,
    'Hermes models write <tool_call>{"name": "search"}</tool_call>',
    `For example:\n${CALL}\nThe server then parses it.`,
    'For example:\n<tool_call>{"name": "get_weather"}</tool_call>',
    '<tool_call> is the tag that opens a search call, as in <tool_call>{}',
    '{"name": "Ann", "parameters": {}}',
    '[see(below)]',
  ])('is not seen in %j', (text) => {
    expect(callWrittenIn(text, isSearch)).toBeUndefined();
  });

  it.each(['chat', 'responses'])('is the provider’s error over the %s API, and is not tried again', async (api) => {
    const { choose, server } = await scriptedConnection(() => `<think>Look.</think>${CALL}`, { api });
    await expect(callModel(await choose())).rejects.toMatchObject({
      failure: 'provider',
      message: expect.stringContaining('has no tool parser'),
    });
    expect(server.requests).toHaveLength(1);
  });

  it('is an answer when no tool was offered, or the user asked for that text', async () => {
    const { choose } = await scriptedConnection(() => CALL);
    expect((await callModel(await choose(), 'Hi', { tools: [] })).streamed).toBe(CALL);
    expect((await callModel(await choose(), `Repeat this: ${CALL}`)).streamed).toBe(CALL);
  });

  it('is the model’s failure when no parser could have read it', async () => {
    const { choose } = await scriptedConnection(() => '<tool_call>{"name": "search", "arguments": {q}}</tool_call>');
    await expect(callModel(await choose())).rejects.toMatchObject({ failure: 'malformed-call' });
  });
});
