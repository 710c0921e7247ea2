import fc from 'fast-check';
import { expect, it } from 'vitest';
import { composePrompt } from './compose.ts';
import { fillText, sourceRange } from './fill.ts';
import type { ResolvedBundle } from './resolve.ts';

function bundle(id: string, source: string, values = {}, load: ResolvedBundle['load'] = 'always'): ResolvedBundle {
  return { id, name: id, summary: `About ${id}`, load, values, instructions: fillText(source, values, id), tools: [] };
}

it('fills only declared parameters, and leaves every other brace', () => {
  const source = 'Use {{country}}. Cite as {court} {{year}} {# note {{constructor}}';
  expect(fillText(source, { country: '$& {{year}}' }, '').text).toBe(
    source.replace('{{country}}', () => '$& {{year}}'),
  );
});

it('puts the system prompt first, then bundles in order, then the directory of those on demand', () => {
  const bundles = [
    bundle('b', '\nSecond.\n'),
    bundle('lazy', 'Hidden.', {}, 'on-demand'),
    bundle('empty', ' \n'),
    bundle('a', 'Third.'),
  ];
  const { text, segments } = composePrompt({ systemPrompt: fillText('First.', {}, ''), bundles });
  expect(text).toMatch(/^First\.\n\nSecond\.\n\nThird\.\n\n.+\n- lazy: About lazy$/);
  expect(segments.map(({ origin }) => origin)).toEqual(['system', 'b', 'a', null, 'lazy']);
});

it('maps every character of a prompt back to itself in its file, or to the placeholder that it fills', () => {
  const source = fc.string({
    unit: fc.constantFrom('a', ' ', '\n', '合', '😀', '{', '}', '{{p}}', '{{ p }}', '{{q}}'),
  });
  const value = fc.string({ unit: fc.constantFrom('X', 'Y'), maxLength: 9 });
  fc.assert(
    fc.property(source, fc.array(fc.tuple(source, value), { maxLength: 4 }), (system, texts) => {
      const bundles = texts.map(([text, p], index) => bundle(`b${index}`, text, { p }));
      const { text, segments } = composePrompt({ systemPrompt: fillText(system, {}, 'agent'), bundles });
      for (let at = 0; at < text.length; at++) {
        const segment = segments.find(({ start, end }) => start <= at && at < end);
        if (!segment?.source) {
          expect(text[at]).toBe('\n');
          continue;
        }
        const offset = at - segment.start + segment.offset;
        const { start, end } = sourceRange(segment.source, offset, offset + 1);
        const written = segment.source.source.slice(start, end);
        if (/[XY]/.test(text.charAt(at))) expect(written).toMatch(/^\{\{ ?p ?\}\}$/);
        else expect(written).toBe(text[at]);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
