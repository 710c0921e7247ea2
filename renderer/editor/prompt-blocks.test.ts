import { expect, test } from 'vitest';
import { composePrompt } from '#shared/config/compose.ts';
import { fillText } from '#shared/config/fill.ts';
import { promptBlocks } from './prompt-blocks.ts';

function blocksOf(source, sentence, values = {}, start = source.indexOf(sentence)) {
  const prompt = composePrompt({ systemPrompt: fillText(source, values, 'a.md'), bundles: [] });
  const finding = { places: [{ file: 'a.md', start, end: start + sentence.length, text: sentence }] };
  return promptBlocks(prompt.text, prompt.segments[0], [finding]);
}

const marked = (blocks) =>
  blocks
    .flat()
    .filter((piece) => piece.finding)
    .map((piece) => piece.text)
    .join('');

test('a mark stays on its sentence after parameters, emoji and leading blank lines', () => {
  const blocks = blocksOf('\n\nServe {{c}} 👩‍⚖️ 客户. Cite {{c}} law. Be brief.', 'Cite {{c}} law.', {
    c: 'Liechtenstein',
  });
  expect(marked(blocks)).toBe('Cite Liechtenstein law.');
});

test('a mark from an earlier text is left out rather than put on the wrong words', () => {
  expect(marked(blocksOf('New start. Be brief.', 'Be brief.', {}, 0))).toBe('');
});

test('an endless line is cut into blocks that lose nothing and split no emoji', () => {
  const source = `a${'😀'.repeat(1995)} Never guess the rate. ${'😀'.repeat(5000)}`;
  const blocks = blocksOf(source, 'Never guess the rate.');
  expect(blocks).toHaveLength(4);
  expect(
    blocks
      .flat()
      .map((piece) => piece.text)
      .join(''),
  ).toBe(source);
  expect(blocks.flat().every((piece) => piece.text.isWellFormed())).toBe(true);
  expect(marked(blocks)).toBe('Never guess the rate.');
});
