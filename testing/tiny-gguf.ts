import { writeFileSync } from 'node:fs';

const WIDTH = 32;
const TYPE = { u32: 4, i32: 5, f32: 6, string: 8, array: 9 };
const TOKEN = { normal: 1, unknown: 2, control: 3, byte: 6 };
const END_OF_TEXT = 2;
const WITH_TOOLS = `{% for tool in tools or [] %}{{ tool | tojson }}{% endfor %}
{% for message in messages %}{{ message.role }}: {{ message.content }}
{% for call in message.tool_calls or [] %}<tool_call>{{ call.function | tojson }}</tool_call>{% endfor %}{% endfor %}assistant:`;

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const f32 = (value: number) => Buffer.from(Float32Array.of(value).buffer);
const string = (text: string) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const array = (type: number, items: Buffer[]) => [u32(TYPE.array), u32(type), u64(items.length), ...items];
const integer = (value: number) => [u32(TYPE.u32), u32(value)];

/**
 * Writes a model of a few kilobytes that llama.cpp really runs. It has no attention, so each token depends on the
 * last alone: after any prompt it says `pieces`, one token each, and stops. At a `certainty` of 1, a high
 * temperature makes it stray. A `hungry` one sets aside over a gigabyte for its context, as real models do.
 */
export function writeTinyGguf(
  path: string,
  pieces: string[],
  { embedding = false, template = WITH_TOOLS, certainty = 10, hungry = false } = {},
): void {
  const head = hungry ? 18_432 : WIDTH;
  const bytes = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`);
  const tokens = ['<unk>', '<s>', '</s>', ...bytes, '▁', ...pieces.map((piece) => piece.replaceAll(' ', '▁'))];
  const kinds = [TOKEN.unknown, TOKEN.control, TOKEN.control, ...bytes.map(() => TOKEN.byte)];
  const firstPiece = tokens.length - pieces.length;
  const stateAfter = (token: number) => Math.max(0, token - firstPiece + 1);
  const saidIn = (state: number) => (state < pieces.length ? firstPiece + state : END_OF_TEXT);

  const metadata = Object.entries({
    'general.architecture': [u32(TYPE.string), string('llama')],
    'llama.context_length': integer(hungry ? 16_384 : 4096),
    'llama.embedding_length': integer(WIDTH),
    'llama.feed_forward_length': integer(WIDTH),
    'llama.block_count': integer(1),
    'llama.attention.head_count': integer(1),
    'llama.attention.key_length': integer(head),
    'llama.attention.value_length': integer(head),
    'llama.attention.layer_norm_rms_epsilon': [u32(TYPE.f32), f32(1e-5)],
    ...(embedding && { 'llama.pooling_type': integer(1) }),
    ...(template && { 'tokenizer.chat_template': [u32(TYPE.string), string(template)] }),
    'tokenizer.ggml.model': [u32(TYPE.string), string('llama')],
    'tokenizer.ggml.tokens': array(TYPE.string, tokens.map(string)),
    'tokenizer.ggml.token_type': array(
      TYPE.i32,
      tokens.map((_, token) => u32(kinds[token] ?? TOKEN.normal)),
    ),
  });
  const tensor = (name: string, shape: number[], value: (row: number, column: number) => number) => {
    const length = shape.reduce((product, size) => product * size);
    const values = Float32Array.from({ length }, (_, index) => value(Math.floor(index / WIDTH), index % WIDTH));
    return { name: `${name}.weight`, shape, data: Buffer.from(values.buffer) };
  };
  const tensors = [
    tensor('token_embd', [WIDTH, tokens.length], (token, state) => Number(state === stateAfter(token))),
    tensor('output', [WIDTH, tokens.length], (token, state) => (token === saidIn(state) ? certainty : 0)),
    ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((name) => tensor(name, [WIDTH], () => 1)),
    ...['q', 'k', 'v'].map((name) => tensor(`blk.0.attn_${name}`, [WIDTH, head], () => 0)),
    tensor('blk.0.attn_output', [head, WIDTH], () => 0),
    ...['gate', 'up', 'down'].map((name) => tensor(`blk.0.ffn_${name}`, [WIDTH, WIDTH], () => 0)),
  ];

  let offset = 0;
  const header = Buffer.concat([
    Buffer.from('GGUF'),
    u32(3),
    u64(tensors.length),
    u64(metadata.length),
    ...metadata.flatMap(([key, value]) => [string(key), ...value]),
    ...tensors.flatMap(({ name, shape, data }) => [
      string(name),
      u32(shape.length),
      ...shape.map(u64),
      u32(0),
      u64((offset += data.length) - data.length),
    ]),
  ]);
  const padding = Buffer.alloc(-header.length & 31);
  writeFileSync(path, Buffer.concat([header, padding, ...tensors.map(({ data }) => data)]));
}
