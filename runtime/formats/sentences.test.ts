import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { splitSentences } from './sentences.ts';

const SEED = 20_261_225;
const textsOf = (source: string) => splitSentences(source).map(({ text }) => text);

const PIECES = [
  ...'Never|always use|at most 3|words|if|unless|e.g.|Dr.|3.5|. |! |? |, |: |; | |\n|\r\n|\n\n|\n- |\n1. |\n# |\n> |\n| '.split(
    '|',
  ),
  ...[
    '| a |',
    '```',
    '`',
    '"',
    '“',
    '”',
    '(',
    ')',
    '**',
    '{{x}}',
    '不要',
    '三个',
    '。',
    '，',
    '👩‍👩‍👧',
    '𝒳',
    '\ue000',
    '\ufeff',
    'constructor',
  ],
];
const markdown = fc
  .array(fc.oneof({ arbitrary: fc.constantFrom(...PIECES), weight: 9 }, fc.string({ unit: 'grapheme' })), {
    maxLength: 40,
    size: 'max',
  })
  .map((pieces) => pieces.join(''));

describe('splitting into sentences', () => {
  it.each([
    ['Ask Dr. Lee, e.g. by phone. Wait 1.5 hours.', ['Ask Dr. Lee, e.g. by phone.', 'Wait 1.5 hours.']],
    ['Say "Hi. Welcome" first. Run `a. b` next.', ['Say "Hi. Welcome" first.', 'Run `a. b` next.']],
    ['合同有效。不要修改！好吗？', ['合同有效。', '不要修改！', '好吗？']],
    ['- Be brief\n- [x] Be kind\n1. Sign', ['Be brief', 'Be kind', 'Sign']],
    ['Never share the\r\nnumber. Ever.', ['Never share the\r\nnumber.', 'Ever.']],
    ['', []],
  ])('cuts %j', (source, expected) => {
    expect(textsOf(source)).toEqual(expected);
  });

  it('knows the headings and lead-ins above a sentence', () => {
    const sentences = splitSentences('# Desk\n## Refunds\nNever:\n- guess\n\n## Mail\nSign it.');
    expect(sentences.find(({ text }) => text === 'guess')).toMatchObject({
      headings: ['Desk', 'Refunds'],
      leadIns: ['Never:'],
    });
    expect(sentences.at(-1)).toMatchObject({ headings: ['Desk', 'Mail'], leadIns: [] });
  });

  it('gives exact, ordered offsets that split no character, for any text', () => {
    const property = fc.property(markdown, (source) => {
      let previousEnd = 0;
      for (const { start, end, text } of splitSentences(source)) {
        expect(source.slice(start, end)).toBe(text);
        expect(text).toMatch(/^\S(?:.*\S)?$/s);
        expect(text).not.toMatch(/\p{Surrogate}/u);
        expect(start).toBeGreaterThanOrEqual(previousEnd);
        previousEnd = end;
      }
    });
    fc.assert(property, { seed: SEED, numRuns: 500 });
  });

  it('leaves no letter outside a sentence', () => {
    const letters = (text: string) => text.replace(/\P{L}/gu, '');
    const property = fc.property(markdown, (source) => {
      expect(letters(textsOf(source).join(''))).toBe(letters(source));
    });
    fc.assert(property, { seed: SEED, numRuns: 500 });
  });
});
