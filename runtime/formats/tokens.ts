import { countTokens as countEncoded } from 'gpt-tokenizer/encoding/o200k_base';

const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };
/** The encoder takes quadratic time on an unbroken run of characters. */
const LONG_RUN = /(\S{200}|\s{200})/u;

/** Tokens in OpenAI's o200k encoding. The vocabulary takes a while to load, so import this module when needed. */
export function countTokens(text: string): number {
  return text.split(LONG_RUN).reduce((sum, piece) => sum + countEncoded(piece, AS_PLAIN_TEXT), 0);
}
