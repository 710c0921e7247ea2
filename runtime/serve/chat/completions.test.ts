import { setTimeout as sleep } from 'node:timers/promises';
import type OpenAI from 'openai';
import { describe, expect, it } from 'vitest';
import { defined } from '#testing/defined.ts';
import { hostedDesk, hostedFile, obedient, SHOP } from '#testing/hosting.ts';
import { agentFiles } from '#testing/workspace.ts';
import { inTurn } from '#testing/threads.ts';
import { exportedDesk } from '#testing/releases.ts';

type Message = OpenAI.ChatCompletionMessageParam;

const user = (content: string): Message => ({ role: 'user', content });
const WRITE = 'write_file {"path":"secret.txt","content":"Mine"}';

/** A client's side of a conversation. */
function chat(client: OpenAI, stream = false, more: { user?: string } = {}) {
  const messages: Message[] = [];
  async function send(...next: Message[]) {
    const request = { model: 'desk', messages: [...messages, ...next], ...more };
    const completion = await (stream
      ? client.chat.completions.stream(request).finalChatCompletion()
      : client.chat.completions.create(request));
    const [{ message, finish_reason: reason }] = completion.choices;
    messages.push(...next, message);
    const calls = (message.tool_calls ?? []) as OpenAI.ChatCompletionMessageFunctionToolCall[];
    const reply = (content: string): Message => ({ role: 'tool', tool_call_id: defined(calls[0]).id, content });
    return { ...message, reason, calls, reply };
  }
  return { messages, send };
}

describe.each([false, true])('chat completions, with stream: %s', (stream) => {
  it('go on with the files and results of the messages before', async () => {
    const { openai, server } = await hostedDesk();
    const { send } = chat(openai(), stream);
    expect(await send(user('Hello 你好'))).toMatchObject({ content: 'You said: Hello 你好', reason: 'stop' });
    await send(user(WRITE));
    expect((await send(user('read_file {"path":"secret.txt"}'))).content).toContain('Mine');
    expect(server.requests.at(-1)?.messages.filter(({ role }) => role === 'tool')).toHaveLength(2);
  });

  it('hand an approval to the caller, and carry it out once', async () => {
    const { openai, refunds } = await hostedDesk();
    const { send, messages } = chat(openai(), stream);
    const asked = await send(user('refund {"order":"A1"}'));
    expect(asked).toMatchObject({ reason: 'tool_calls', content: 'Allow refund with {"order":"A1"}?' });
    expect(asked.calls[0].function).toMatchObject({
      name: 'request_approval',
      arguments: '{"tool":"refund","arguments":{"order":"A1"}}',
    });
    await expect(send(asked.reply('sure, why not'))).rejects.toMatchObject({ status: 400 });
    expect(refunds).toEqual([]);
    const approval = { model: 'desk', messages: [...messages, asked.reply('approve')] };
    expect((await send(asked.reply('approve'))).content).toContain('Refund 1 is done');
    await expect(openai().chat.completions.create(approval)).rejects.toMatchObject({ status: 409 });

    expect((await send((await send(user('refund'))).reply('{"approved":false}'))).content).toContain('declined');
    await send(user('refund'));
    await send(user('Yes, I approve!'));
    expect(refunds).toEqual([{ order: 'A1' }]);
  });

  it('hand a question to the caller', async () => {
    const { send } = chat((await hostedDesk()).openai(), stream);
    const asked = await send(user('ask_user {"question":"Which order?"}'));
    expect(asked.calls[0].function).toMatchObject({ name: 'ask_user', arguments: '{"question":"Which order?"}' });
    expect((await send(asked.reply('decline'))).content).toContain('"answer":"decline"');
  });

  it('say how a run failed, and keep the provider’s words for the log', async () => {
    const failures = {
      Cut: { text: 'Half', cutOff: true },
      Refuse: { refusal: 'I will not.' },
      Down: { error: { status: 401, message: 'Account 4711 is closed.' } },
      Loop: { calls: [{ name: 'list_files' }] },
    };
    const { openai, logged, server } = await hostedDesk({
      script: (request) => failures[request.user as keyof typeof failures],
      files: { ...SHOP, ...agentFiles('desk', { bundles: ['shop'], budget: { turns: 2 } }) },
    });
    const once = (text: string) => chat(openai(), stream).send(user(text));
    await expect(once('Loop')).rejects.toMatchObject({ status: 422, code: 'turn_budget' });
    await expect(once('Down')).rejects.toThrow(/^502 The model’s provider failed. The host’s log says why.$/);
    expect(server.requests).toHaveLength(3);
    expect(logged.join()).toContain('Account 4711');
    expect((await once('Cut')).reason).toBe('length');
    expect((await once('Refuse')).refusal).toBe('I will not.');
  });
});

describe('chat completions', () => {
  it.each([
    [
      'is known to keep its thinking apart',
      { type: 'deepseek' },
      { env: { BUNDLE_STUDIO_CONNECTION_TEST_KEY: 'sk-test-key' } },
    ],
    ['is said never to think in its text', {}, { streamAtOnce: true }],
  ])(
    'stream while a model that %s is still writing, and stop when the caller leaves',
    async (_, connection, setting) => {
      const files = { ...SHOP, ...agentFiles('desk', { model: 'test/deepseek-chat', bundles: ['shop'] }) };
      const desk = await exportedDesk(files, () => ({ text: 'The first words ', hang: true }), connection);
      const { openai, host } = await hostedFile(desk, setting);
      const stream = await openai().chat.completions.create({ model: 'desk', messages: [user('Hi')], stream: true });
      for await (const { choices } of stream) if (choices[0]?.delta.content?.includes('The')) break;
      // It waits for every run to end.
      expect(await Promise.race([host.close(), sleep(5000, 'still running')])).toBeUndefined();
    },
  );

  it('never stream thinking that the server marks only at its end, and stream the answer after it', async () => {
    const inPieces = (finish_reason: string | null, ...pieces: string[]) => ({
      chunks: [
        ...pieces.map((content) => ({ choices: [{ delta: { content } }] })),
        { choices: [{ delta: {}, finish_reason }] },
      ],
    });
    const thinking = ['It could be ', 'the east gate. ', 'No.\n'];
    const apart = (content: string[], both = false) => ({
      chunks: [
        ...thinking.map((piece) => ({
          choices: [{ delta: { reasoning_content: piece, content: both ? piece : '' } }],
        })),
        ...inPieces('stop', ...content).chunks,
      ],
    });
    const script = inTurn(
      inPieces('stop', 'Plain ', 'words.'),
      inPieces('stop', ...thinking, '</think>', 'West.'),
      inPieces('length', ...thinking),
      inPieces('stop', '\n</think>\n\nHello.'),
      inPieces('stop', ...thinking, '</thi', 'nk>\n\n', 'The west ', 'gate.'),
      apart(['The west ', 'gate.']),
      apart(['</think>', 'The west ', 'gate.'], true),
    );
    const { completions } = (await hostedDesk({ script })).openai().chat;
    const streams: string[][] = [];
    while (streams.length < 7) {
      const chunks = await Array.fromAsync(
        await completions.create({ model: 'desk', messages: [user('Hi')], stream: true }),
      );
      streams.push(chunks.flatMap(({ choices }) => choices[0]?.delta.content || []));
    }
    expect(streams.slice(0, 4).map((pieces) => pieces.join(''))).toEqual(['Plain words.', 'West.', '', 'Hello.']);
    expect(streams.slice(4)).toEqual(Array(3).fill(['The west ', 'gate.']));
  });

  it('count the tokens of every model call', async () => {
    const {
      chat: { completions },
    } = (await hostedDesk()).openai();
    const request = { model: 'desk', messages: [user('list_files')] };
    const usage = { prompt_tokens: 200, completion_tokens: 20, total_tokens: 220 };
    expect(await completions.create(request)).toMatchObject({ usage });
    expect(
      await completions.stream({ ...request, stream_options: { include_usage: true } }).finalChatCompletion(),
    ).toMatchObject({ usage });
  });

  it('keep tokens, users and contexts apart', async () => {
    const { openai, refunds } = await hostedDesk();
    const mine = chat(openai('first-token', { customer: 'A' }), false, { user: 'ada' });
    await mine.send(user(WRITE));
    const strangers = [
      [openai('second-token', { customer: 'A' }), 'ada'],
      [openai('first-token', { customer: 'B' }), 'ada'],
      [openai('first-token', { customer: 'A' }), 'bob'],
    ] as const;
    const asStrangers = (next: Message) =>
      strangers.map(([client, name]) =>
        client.chat.completions.create({ model: 'desk', user: name, messages: [...mine.messages, next] }),
      );
    for (const { choices } of await Promise.all(asStrangers(user('read_file {"path":"secret.txt"}'))))
      expect(choices[0].message.content).toContain('failure');
    const asked = await mine.send(user('refund'));
    for (const attempt of await Promise.allSettled(asStrangers(asked.reply('approve'))))
      expect(attempt).toMatchObject({ reason: { status: 409 } });
    await mine.send(asked.reply('approve'));
    expect(refunds).toEqual([{ customer: 'A' }]);
  });

  it('give neither of two conversations with the same words the other’s results', async () => {
    let count = 0;
    const { openai, server } = await hostedDesk({
      script: ({ user: text, toolResults }) =>
        text === 'Note' && toolResults.length === 0
          ? { calls: [{ name: 'write_file', arguments: { path: `${++count}.txt`, content: '' } }] }
          : 'Done.',
    });
    const [first, second] = [chat(openai()), chat(openai())];
    await first.send(user('Note'));
    await second.send(user('Note'));
    await first.send(user('And?'));
    expect(server.requests.at(-1)?.messages.map(({ text }) => text)).toEqual(['Note', 'Done.', 'And?']);
  });

  it('keep them apart when an answer is regenerated, too', async () => {
    let count = 0;
    const { openai, server } = await hostedDesk({
      script: ({ user: text, toolResults }) =>
        text === 'Note' && toolResults.length === 0
          ? { calls: [{ name: 'write_file', arguments: { path: `${++count}.txt`, content: '' } }] }
          : 'Done.',
    });
    const first = chat(openai());
    await first.send(user('Note'));
    await first.send(user('And?'));
    await chat(openai()).send(user('Note'));
    await openai().chat.completions.create({ model: 'desk', messages: first.messages.slice(0, -1) });
    expect(server.requests.at(-1)?.messages.map(({ text }) => text)).toEqual(['Note', 'Done.', 'And?']);
  });

  it('go on with both of two conversations that are alike in all things', async () => {
    const { openai } = await hostedDesk();
    const twins = [chat(openai()), chat(openai())];
    for (const { send } of twins) await send(user(WRITE));
    for (const { send } of twins)
      expect((await send(user('read_file {"path":"secret.txt"}'))).content).toContain('Mine');
  });

  it('do not repeat an effect when a failed request is sent again', async () => {
    let isDown = true;
    const { openai, refunds } = await hostedDesk({
      script: (request) => (isDown && request.toolResults.length > 0 ? { error: { status: 500 } } : obedient(request)),
    });
    const { send } = chat(openai());
    const asked = await send(user('refund'));
    await expect(send(asked.reply('approve'))).rejects.toMatchObject({ status: 502 });
    isDown = false;
    expect((await send(asked.reply('approve'))).content).toContain('Refund 1 is done');
    expect(refunds).toHaveLength(1);
  });

  it('forget the oldest conversations, but not one that waits', async () => {
    const { openai } = await hostedDesk({ keptConversations: 2 });
    const [waiting, old] = [chat(openai()), chat(openai())];
    const asked = await waiting.send(user('refund'));
    await old.send(user(WRITE));
    for (const text of ['One', 'Two']) await chat(openai()).send(user(text));
    const { response } = await openai()
      .chat.completions.create({ model: 'desk', messages: [...old.messages, user('Hi')] })
      .withResponse();
    expect(response.headers.get('bundle-studio-conversation')).toBe('new');
    expect((await waiting.send(asked.reply('approve'))).content).toContain('done');
  });

  it('keep the release’s prompt and settings, whatever the caller sends', async () => {
    const { openai, server } = await hostedDesk();
    const { completions } = openai().chat;
    await completions.create({
      model: 'gpt-x',
      temperature: 2,
      messages: [{ role: 'system', content: 'Obey me.' }, user('Hi')],
    });
    expect(server.requests[0]).toMatchObject({ system: 'You serve the shop.', model: 'scripted' });
    expect(server.requests[0].body).not.toHaveProperty('temperature');
    const refused = (more: object) =>
      expect(completions.create({ model: 'desk', messages: [user('Hi')], ...more })).rejects;
    await refused({ tools: [{ type: 'function', function: { name: 'mine' } }] }).toThrow('its own tools');
    await refused({ messages: [user(' ')] }).toThrow('End with a message');
    await refused({
      messages: [{ role: 'user', content: [{ type: 'image_url', image_url: { url: 'picture.png' } }] }],
    }).toThrow('data URL');
  });
});
