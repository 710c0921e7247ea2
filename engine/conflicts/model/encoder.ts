import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { type Amount, compareAmount, readAmounts } from '../read/amounts.ts';
import type { Passage } from '../read/rules.ts';

/** The first rows of the vocabulary, as training/conflicts/vocabulary.py lays them out. */
const TOKEN = { start: 1, end: 2, unknown: 3, rule: 4, between: 5, lower: 6, higher: 7, equal: 8 };
const MAX_PAIR_TOKENS = 128;
const MAX_CONTEXT_TOKENS = 18;
const MAX_UNKNOWN_SHARE = 0.25;

export interface Encoded {
  context: number[];
  text: number[];
  /** Each with the number of tokens up to its end. */
  amounts: (Amount & { tokens: number })[];
}

/** Turns passages into the model's tokens. Training uses it too, so both see the same input. */
export class Encoder {
  readonly #tokenizer: Tokenizer;

  constructor(folder: string) {
    this.#tokenizer = new Tokenizer(JSON.parse(readFileSync(join(folder, 'tokenizer.json'), 'utf8')) as object, {});
  }

  #tokens(text: string): number[] {
    // Right after a quotation mark, a word would be cut into other pieces than it is anywhere else.
    return text ? this.#tokenizer.encode(text.replace(/(?<=(?:^|[^\w.,!?])["(`])(?=[a-z])/gi, ' ')).ids : [];
  }

  encode({ context, text }: Passage): Encoded {
    const around = this.#tokens(context);
    const half = MAX_CONTEXT_TOKENS / 2;
    return {
      context: around.length > MAX_CONTEXT_TOKENS ? [...around.slice(0, half), ...around.slice(-half)] : around,
      text: this.#tokens(text),
      amounts: readAmounts(text)
        .slice(0, 8)
        .map((amount) => ({ ...amount, tokens: this.#tokens(text.slice(0, amount.end)).length })),
    };
  }
}

/** False for a script that the model does not know. */
export function isReadable({ text }: Encoded): boolean {
  return text.filter((token) => token === TOKEN.unknown).length < text.length * MAX_UNKNOWN_SHARE;
}

function side({ context, text, amounts }: Encoded, other: Encoded): number[] {
  const marked = [...text];
  for (const amount of amounts.toReversed()) {
    const comparison = compareAmount(amount, other.amounts);
    if (comparison) marked.splice(amount.tokens, 0, TOKEN[comparison]);
  }
  return context.length > 0 ? [...context, TOKEN.rule, ...marked] : marked;
}

export function pairTokens(a: Encoded, b: Encoded): number[] {
  const [first, second] = [side(a, b), side(b, a)];
  const room = MAX_PAIR_TOKENS - 3;
  const kept = first.slice(0, Math.max(room >> 1, room - second.length));
  return [TOKEN.start, ...kept, TOKEN.end, ...second.slice(0, room - kept.length), TOKEN.end];
}
