import fc from 'fast-check';
import { expect, it } from 'vitest';
import { containsText, equalsText } from './words.ts';

it.each([
  ['Haldon', 'Haldon’s register', 'Haldonshire'],
  ['LV-27', 'form LV‑27', 'LV-270'],
  ['500,000', 'EUR 500000', '1,500,000'],
  ['19%', '19 percent', '0.19%'],
  ['$5', 'US$5.00', '$5.99'],
  ['180.1', '$180.10', 'version 180.10'],
  ['9:00', '09:00–17:00', '19:00'],
  ['can', 'I can.', 'I can’t.'],
  ['refundable', 'It is refundable.', 'It is non-refundable.'],
  ['ann@b.example', 'Write to <ann@b.example>.', 'jo.ann@b.example'],
  ['café', 'CAFÉ', 'cafés'],
  ['да', 'Да, конечно', 'когда'],
  ['有效', '合同有效。', '合同无效。'],
  ['서울', '서울에 있습니다', '부산에 있습니다'],
])('finds “%s” in “%s” and not in “%s”', (part, good, bad) => {
  expect([containsText(good, part), containsText(bad, part)]).toEqual([true, false]);
});

it('finds a word however it is marked up, and never inside a longer one', () => {
  const word = fc.stringMatching(/^[a-z]{2,8}$/);
  fc.assert(
    fc.property(word, word, fc.constantFrom('', '*', '**', '_', '`'), (sought, more, mark) => {
      const marked = `${mark}${sought.toUpperCase()}${mark}.`;
      expect([containsText(`1 ${marked}`, sought), equalsText(marked, sought)]).toEqual([true, true]);
      expect(containsText(`${more}${sought} ${sought}${more}`, sought)).toBe(false);
    }),
    { seed: 1 },
  );
});
