import { getLlama, LlamaLogLevel } from 'node-llama-cpp';
import { describe, expect, it } from 'vitest';
import type { JsonObject } from '#shared/json.ts';
import { CALL_FORMATS, type CallFormat, HARMONY, HARMONY_THOUGHTS, thoughtFormatIn } from './formats.ts';
import { replyGrammar, type ReplyShape } from './reply-grammar.ts';
import { ReplySplitter } from './reply-splitter.ts';

const llama = await getLlama({ build: 'never', skipDownload: true, gpu: false, logLevel: LlamaLogLevel.fatal });

const NOTE = {
  type: 'object',
  properties: { text: { type: 'string' }, count: { type: 'integer' } },
  required: ['text'],
};
const VALUE = 'say "}} <think> é';

function shapeWith(parameters: JsonObject, family = 'hermes'): ReplyShape {
  const format = CALL_FORMATS.find((candidate) => candidate.family === family) as CallFormat;
  const thoughts = format === HARMONY ? HARMONY_THOUGHTS : thoughtFormatIn('');
  return { thoughts, calls: { format, tools: [{ name: 'note', description: '', parameters }] } };
}

/** Asks llama.cpp's own matcher, which the library does not list in its types. */
async function allows(shape: ReplyShape, reply: string): Promise<boolean> {
  const grammar = await llama.createGrammar({ grammar: replyGrammar(shape, 'start') ?? '' });
  return (grammar as unknown as { _testText(text: string): boolean })._testText(reply);
}

function split(shape: ReplyShape, pieces: Iterable<string>) {
  const shown = { thought: '', text: '' };
  const splitter = new ReplySplitter(shape, false, (part, text) => (shown[part] += text));
  for (const piece of pieces) splitter.add(piece);
  const calls = splitter.finish().map((call) => [call.name, JSON.parse(call.arguments) as unknown]);
  return { ...shown, calls };
}

function writtenArguments({ argument, quote }: CallFormat): string {
  if (argument) {
    const tag = (key: string, value: string) => argument.replace('$key', key).replace('$value', value);
    return tag('count', '3') + tag('text', VALUE);
  }
  return quote ? `{count:3,text:${quote}${VALUE}${quote}}` : JSON.stringify({ count: 3, text: VALUE });
}

const hermesCall = (args: string, name = 'note') =>
  `<tool_call>\n{"name": "${name}", "arguments": ${args}}\n</tool_call>`;

describe('a reply', () => {
  it.each(CALL_FORMATS)('with a $family call is allowed, and read the same in any pieces', async (format) => {
    const shape = shapeWith(NOTE, format.family);
    for (const spelling of format.spellings) {
      const call = spelling.replace('$name', 'note').replace('$id', 'a1').replace('$args', writtenArguments(format));
      const reply = `${format.open ?? ''}${call}${format.close ?? ''}`;
      expect(await allows(shape, reply), reply).toBe(true);
      for (const pieces of [[reply], reply])
        expect(split(shape, pieces)).toEqual({ thought: '', text: '', calls: [['note', { count: 3, text: VALUE }]] });
    }
  });

  it.each(CALL_FORMATS)('with a $family call may give null to leave an optional argument out', async (format) => {
    const shape = shapeWith({ ...NOTE, required: ['count'] }, format.family);
    const { argument, quote, open = '', spellings, close = '' } = format;
    const tag = (key: string, value: string) => argument?.replace('$key', key).replace('$value', value);
    const json = quote ? '{count:3,text:null}' : '{"count": 3, "text": null}';
    const args = argument ? `${tag('count', '3')}${tag('text', 'null')}` : json;
    const reply = open + spellings[0].replace('$name', 'note').replace('$id', 'a1').replace('$args', args) + close;
    expect(await allows(shape, reply), reply).toBe(true);
    expect(split(shape, [reply]).calls).toEqual([['note', { count: 3 }]]);
  });

  it('is sorted into thought, text and calls', async () => {
    const shape = shapeWith(NOTE);
    const reply = `<think>\nIs 1 < 2?\n</think>\n\nOne <b>moment</b>.\n${hermesCall('{"text": "a"}')}\n${hermesCall('{"text": "b"}')}`;
    expect(await allows(shape, reply)).toBe(true);
    expect(split(shape, reply)).toEqual({
      thought: 'Is 1 < 2?',
      text: 'One <b>moment</b>.',
      calls: [
        ['note', { text: 'a' }],
        ['note', { text: 'b' }],
      ],
    });
  });

  it('from gpt-oss shows its final channel as the text', async () => {
    const shape = shapeWith(NOTE, 'harmony');
    const reply = '<|channel|>analysis<|message|>Easy.<|end|><|start|>assistant<|channel|>final<|message|>Four.';
    expect(await allows(shape, reply)).toBe(true);
    expect(split(shape, reply)).toEqual({ thought: 'Easy.', text: 'Four.', calls: [] });
  });

  it.each([
    ['an unknown tool', hermesCall('{"text": "a"}', 'other')],
    ['a missing argument', hermesCall('{"count": 3}')],
    ['an argument of the wrong type', hermesCall('{"text": "a", "count": "3"}')],
    ['an unknown argument', hermesCall('{"text": "a", "size": 3}')],
    ['an argument given twice', hermesCall('{"text": "a", "text": "b"}')],
    ['a call left open', '<tool_call>\n{"name": "note", "arguments": {"text": "a"'],
  ])('cannot hold %s', async (_fault, reply) => {
    expect(await allows(shapeWith(NOTE), reply)).toBe(false);
  });

  it.each([999, 1000, 2000, 1e6])('works under a maxLength and maxItems of %i', async (most) => {
    const text = { type: 'string', maxLength: most };
    const shape = shapeWith({ properties: { text, tags: { type: 'array', items: text, maxItems: most } } });
    expect(await allows(shape, hermesCall(JSON.stringify({ text: 'x'.repeat(900), tags: ['a', 'b'] })))).toBe(true);
  });

  it('keeps to small bounds, listed values and references', async () => {
    const shape = shapeWith({
      properties: { code: { type: 'string', maxLength: 2 }, stars: { $ref: '#/$defs/stars' }, unit: { enum: ['kg'] } },
      $defs: { stars: { type: 'integer', minimum: 1, maximum: 5 } },
    });
    const tried = ['{"unit": "kg", "stars": 5, "code": "ab"}', '{"code": "abc"}', '{"stars": 6}', '{"unit": "g"}'];
    const allowed = await Promise.all(tried.map((args) => allows(shape, hermesCall(args))));
    expect(allowed).toEqual([true, false, false, false]);
  });

  it('is JSON of the given schema when one is asked for', async () => {
    const shape = { thoughts: thoughtFormatIn(''), answerSchema: NOTE };
    const tried = ['{"text": "a"}', '<think>Hm</think>\n{"text": "a"}', 'Sure: {"text": "a"}', '{}'];
    expect(await Promise.all(tried.map((reply) => allows(shape, reply)))).toEqual([true, true, false, false]);
  });
});
