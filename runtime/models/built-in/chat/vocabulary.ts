import { randomBytes } from 'node:crypto';
import type { LlamaModel, Token } from 'node-llama-cpp';
import { isJsonObject } from '#shared/json.ts';

const TOKEN_TYPE = { normal: 1, unknown: 2, control: 3, userDefined: 4, byte: 6 };
/** Put inside text that reads like a special token, and taken out again once the tokens on each side are made. */
const SEAM = `seam${randomBytes(8).toString('hex')}`;

/** GPT-2's vocabularies spell each byte that is not printable as a letter from U+0100 on. */
const UNPRINTABLE = Array.from({ length: 256 }, (_, byte) => byte).filter(
  (byte) => byte <= 32 || (byte >= 127 && byte <= 160) || byte === 173,
);
const byteSpelledAs = (letter: string) => UNPRINTABLE[letter.charCodeAt(0) - 256] ?? letter.charCodeAt(0);

/** Turns a prompt into a model's tokens, and its tokens into bytes. */
export class Vocabulary {
  readonly #model: LlamaModel;
  readonly #spellings: readonly string[];
  readonly #types: readonly number[];
  readonly #isByteLevel: boolean;
  readonly #special: RegExp;

  /** `markup` is all text in which the model's format is spelled out. */
  constructor(model: LlamaModel, markup: string) {
    const { tokens, token_type, model: kind } = model.fileInfo.metadata.tokenizer.ggml;
    const types: readonly number[] = token_type;
    this.#model = model;
    this.#spellings = tokens;
    this.#types = types;
    this.#isByteLevel = kind === 'gpt2';
    // Some vocabularies also list runs of spaces and HTML tags as user-defined, and those are ordinary text.
    const special = tokens.filter((text, token) => {
      if (!/^\S.*\S$/su.test(text)) return false;
      if (types[token] === TOKEN_TYPE.userDefined) return markup.includes(text) || /^<[|｜]/.test(text);
      return types[token] === TOKEN_TYPE.control || types[token] === TOKEN_TYPE.unknown;
    });
    this.#special = new RegExp(`(?=${special.map((text) => RegExp.escape(text)).join('|') || '(?!)'}).`, 'gsu');
  }

  /** The same value, with all its text marked so that neither the template nor `tokenize` finds special tokens in it. */
  asText<Value>(value: Value): Value {
    if (typeof value === 'string') return value.replace(this.#special, `$&${SEAM}`) as Value;
    if (Array.isArray(value)) return value.map((item: unknown) => this.asText(item)) as Value;
    if (!isJsonObject(value)) return value;
    const entries = Object.entries(value).map(([key, item]) => [this.asText(key), this.asText(item)]);
    return Object.fromEntries(entries) as Value;
  }

  tokenize(prompt: string): Token[] {
    const [first = '', ...rest] = prompt.split(SEAM);
    const tokens = [...this.#model.tokenize(first, true), ...rest.flatMap((text) => this.continuation(text))];
    const { bos, shouldPrependBosToken } = this.#model.tokens;
    return shouldPrependBosToken && bos !== null && tokens[0] !== bos ? [bos, ...tokens] : tokens;
  }

  /** The tokens of text that goes on from other text. */
  continuation(text: string): Token[] {
    return this.#model.tokenize(text, true, 'trimLeadingSpace');
  }

  isControl(token: Token): boolean {
    return this.#types[token] === TOKEN_TYPE.control;
  }

  /** The library's own decoding drops the space before a full stop, which turns `cd ..` into `cd..`. */
  bytesOf(token: Token): Buffer {
    const spelling = this.#spellings[token] ?? '';
    const type = this.#types[token];
    if (type === TOKEN_TYPE.byte) return Buffer.from(spelling.slice(3, 5), 'hex');
    if (type === TOKEN_TYPE.control || type === TOKEN_TYPE.userDefined) return Buffer.from(spelling);
    if (type !== TOKEN_TYPE.normal) return Buffer.alloc(0);
    return this.#isByteLevel
      ? Buffer.from(Array.from(spelling, byteSpelledAs))
      : Buffer.from(spelling.replaceAll('▁', ' '));
  }
}
