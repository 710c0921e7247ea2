import { describe, expect, it } from 'vitest';
import { eventsOf } from '#shared/runs/events.ts';
import { callModel, scriptedConnection } from '#testing/scripted-model.ts';
import { inTurn, testThread } from '#testing/threads.ts';
import { AnswerStream, splitThinking } from './thinking.ts';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';

/** What a screen shows after each piece. */
function drafts(text: string, size: number): string[] {
  const stream = new AnswerStream();
  const pieces = text.match(new RegExp(`[^]{1,${size}}`, 'g'));
  let shown = '';
  return [...pieces.flatMap((piece) => stream.add(piece)), ...stream.end()].map(({ kind, text: delta }) => {
    if (kind === 'retraction') shown = '';
    return kind === 'text' ? (shown += delta) : shown;
  });
}

describe('thinking in the text of a reply', () => {
  const opened = [
    '<think>East? No.</think>\n\nwest',
    '\n<think>\nEast? No.\n</think>\nwest',
    '<thinking>East? No.</thinking>west',
    '<seed:think>East? No.</seed:think>west',
    '[THINK]East? No.[/THINK]west',
    '◁think▷East? No.◁/think▷west',
    '<|channel>thought\nEast? No.\n<channel|>west',
    '<|channel|>analysis<|message|>East? No.<|end|><|start|>assistant<|channel|>final<|message|>west<|return|>',
    '<|START_THINKING|>East? No.<|END_THINKING|><|START_RESPONSE|>west<|END_RESPONSE|>',
    '<think></think><think>East? No.</think>west',
  ];
  const knownLate = [
    'East? No.\n</think>\n\nwest',
    'East? No. </think> west',
    'analysisEast? No.assistantfinalwest',
    '<reasoning>East? No.</reasoning>west',
    'Here is my thought process: East? No. Here is my response: west',
  ];

  it.each([...opened, ...knownLate])('is taken out of %j, whole or in pieces', (text) => {
    expect(splitThinking(text)).toEqual({ thinking: 'East? No.', answer: 'west' });
    for (const size of [1, 3, 7]) expect(drafts(text, size).at(-1)).toBe('west');
  });

  it.each(opened)('is never shown while %j arrives', (text) => {
    for (const size of [1, 3, 7]) expect(drafts(text, size).filter((draft) => !'west'.startsWith(draft))).toEqual([]);
  });

  it.each([
    ['<think>It could be the east', ''],
    ['One moment.\n<think>East?</think>\nwest', 'One moment.\nwest'],
    ['<think>They mean `</think>`. East?</think>west', 'west'],
    ['Try\n```js\ngate(east)\n</think>\n\nwest', 'west'],
  ])('leaves of %j only %j', (text, answer) => {
    expect(splitThinking(text).answer).toBe(answer);
  });

  it.each([
    'Qwen closes its thoughts with </think> and then answers.',
    'Strip `<think>…</think>` first.',
    'It writes <think>like this</think> before answering.',
    'Like so:\n```\n<think>\nhm\n</think>\n```\nThat is all.',
    'The tag is "</think>". Done',
    '<reasoning>It is late.</reasoning>\n<verdict>no</verdict>',
    'analysis shows that a < b [',
    '  <table> stays',
  ])('leaves %j as it is', (text) => {
    expect(splitThinking(text)).toEqual({ thinking: '', answer: text });
    expect(drafts(text, 2).at(-1)).toBe(text);
  });

  it.each(['chat', 'responses'])('becomes reasoning over the %s API', async (api) => {
    const { choose } = await scriptedConnection(() => '<think>East? No.</think>\n\nwest', { api });
    for (const stream of [true, false]) {
      const { output, streamed } = await callModel(await choose(), 'Hi', { stream });
      expect(output).toMatchObject([{ rawContent: [{ text: 'East? No.' }] }, { content: [{ text: 'west' }] }]);
      expect(streamed).toBe(stream ? 'west' : '');
    }
  });

  it('becomes reasoning when it is a part of the content', async () => {
    const content = [
      { type: 'thinking', thinking: [{ type: 'text', text: 'East? ' }] },
      { type: 'reasoning', text: 'No.' },
      { type: 'text', text: 'west' },
    ];
    const { choose } = await scriptedConnection(() => ({ json: { choices: [{ message: { content } }] } }));
    const { output } = await callModel(await choose(), 'Hi', { stream: false });
    expect(output).toMatchObject([{ rawContent: [{ text: 'East? No.' }] }, { content: [{ text: 'west' }] }]);
  });

  it('is reasoning in a thread, and goes back to the model only with the call that it led to', async () => {
    const { say, server } = await testThread(
      { ...agentFiles('a', { bundles: ['b'] }), ...bundleFiles('b', { tools: [{ kind: 'canned', name: 'gates' }] }) },
      inTurn({ text: '<think>Look.</think>', calls: [{ name: 'gates' }] }, 'East? No.</think>west', 'Welcome.'),
    );
    const { events } = await say('Which gate?');
    expect(eventsOf(events, 'model-result').map(({ reasoningText }) => reasoningText)).toEqual(['Look.', 'East? No.']);
    expect(eventsOf(events, 'message').map(({ text }) => text)).toEqual(['Which gate?', 'west']);
    await say('Thanks');
    const said = server.requests.at(-1).body.messages.filter(({ role }) => role === 'assistant');
    expect(said.map(({ content }) => content)).toEqual(['<think>Look.</think>', 'west']);
  });
});
