import { expect, it } from 'vitest';
import { countTokens } from './tokens.ts';

it('takes special tokens as text, and an endless word in its stride', () => {
  expect(['', 'Hello world', '<|endoftext|>', 'a'.repeat(1e6)].map((text) => countTokens(text))).toEqual([
    0, 2, 7, 125_000,
  ]);
});
