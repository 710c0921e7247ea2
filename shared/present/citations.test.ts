import { describe, expect, it } from 'vitest';
import { citationsOf, sourceName } from './citations.ts';

const source = (id: string) => ({ id, title: id, location: `${id}.md`, passage: '' });
const sources = [source('src-a1'), source('src-b2'), source('ruling-7')];
const cited = (text: string) => citationsOf(text, sources).map(({ number, id, source }) => [number, id, !!source]);

describe('citations', () => {
  it('are numbered by first appearance, each once', () => {
    expect(cited('B [src-b2], A [src-a1], B again [src-b2].')).toEqual([
      [1, 'src-b2', true],
      [2, 'src-a1', true],
    ]);
  });

  it.each([
    '[src-a1, src-b2]',
    '[src-a1][src-b2]',
    '【src-a1、src-b2】',
    '[source: src-a1] [^src-b2]',
    '[`src-a1`] and [**src-b2**]',
    'So (src-a1, `src-b2`).',
  ])('are read from %s', (text) =>
    expect(citationsOf(text, sources).map(({ id }) => id)).toEqual(['src-a1', 'src-b2']),
  );

  it('may use any id that a tool returned', () => {
    expect(cited('So held [ruling-7].')).toEqual([[1, 'ruling-7', true]]);
  });

  it('are unverified when no tool returned the id', () => {
    expect(cited('Made up [src-ffff] and [source: 3].')).toEqual([
      [1, 'src-ffff', false],
      [2, '3', false],
    ]);
  });

  it('are not placeholders, years or code', () => {
    expect(
      cited('[Party A] in [2027] NCA 4, `rows[1]`, `f (src-a1)`, f(src-a1), (src-main)\n```\n[src-a1]\n```'),
    ).toEqual([]);
  });
});

it('names a source by its document, and a web page by its address', () => {
  const named = (location: string, page?: number) => sourceName({ ...source('a'), location, page });
  expect(named('bundles/b/docs/policy.pdf', 2)).toBe('policy.pdf, page 2');
  expect(named('https://example.com/a/b')).toBe('https://example.com/a/b');
});
