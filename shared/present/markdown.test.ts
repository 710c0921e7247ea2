import type { Element } from 'hast';
import { toHtml } from 'hast-util-to-html';
import { describe, expect, it } from 'vitest';
import { toCsv } from '../csv.ts';
import { markdownTree, rowsOf } from './markdown.ts';

const sources = [{ id: 'src-a1', title: 'Guide', location: 'guide.md', passage: 'Text' }];
const html = (text: string) => toHtml(markdownTree(text, sources).tree);

describe('an answer in Markdown', () => {
  it('shows markup as text', () => {
    expect(html('Say </script><b>hi</b>')).toBe('<p>Say &#x3C;/script>&#x3C;b>hi&#x3C;/b></p>');
    expect(html('<script>alert(1)</script>')).toBe('<p>&#x3C;script>alert(1)&#x3C;/script></p>');
  });

  it('loads no image', () => {
    expect(html('![chart](https://a.example/x.png)')).toBe('<p><a href="https://a.example/x.png">Image: chart</a></p>');
    expect(html('![chart][x]\n\n[x]: https://a.example/x.png')).toBe('<p>Image: chart</p>');
  });

  it.each(['javascript:alert(1)', 'JaVa&#x53;cript:alert(1)', 'file:///notes.txt', 'data:text/html,x', '//a.example'])(
    'makes no link of %s',
    (url) => expect(html(`[open](${url})`)).toBe('<p><span>open</span></p>'),
  );

  it('shows an id that a model wrote as code between brackets as a citation', () => {
    expect(html('So [`src-a1`].')).toBe('<p>So<cite data-number="1"></cite>.</p>');
  });

  it('turns markers into numbered citations, but not in code', () => {
    expect(html('It is **75 days** [src-a1]. `[src-a1]`')).toBe(
      '<p>It is <strong>75 days</strong><cite data-number="1"></cite>. <code>[src-a1]</code></p>',
    );
  });

  it('opens the source, not an invented address, for a marker written as a link', () => {
    expect(html('So [src-a1](https://a.example)')).toBe('<p>So <cite data-number="1"></cite></p>');
  });

  it('gives a table as CSV in which formulas stay text', () => {
    const { tree } = markdownTree('| 名称 | Sum |\n|-|-|\n| A, B [src-a1] | -1.5 |\n| =1+1 | @x |', sources);
    expect(toCsv(rowsOf(tree.children[0] as Element))).toBe('\uFEFF名称,Sum\r\n"A, B",-1.5\r\n\'=1+1,\'@x\r\n');
  });

  it('keeps a number in brackets as text, in a sentence and in CSV', () => {
    expect(html('The term is [24] months, or [3, 6].')).toBe('<p>The term is [24] months, or [3, 6].</p>');
    const { tree } = markdownTree('| Term | Notice |\n|-|-|\n| [24] | [3] months [src-a1] |', sources);
    expect(rowsOf(tree.children[0] as Element)[1]).toEqual(['[24]', '[3] months']);
  });

  it('lays out a long text as it does its parts, and cuts no code in two', () => {
    const part = `# Title\n\n\`\`\`\n${`${'code '.repeat(99)}\n\n| a |\n| - |\n`.repeat(30)}\`\`\`\n\n| a |\n| - |\n| b |\n\n`;
    expect(html(part.repeat(14)).replace(/place="\d+/g, 'place="0')).toBe(Array(14).fill(html(part)).join('\n'));
  });

  it('shows text that is too long or too deep to parse as it is', () => {
    expect(html('*'.repeat(300_000))).toBe(`<pre>${'*'.repeat(300_000)}</pre>`);
    expect(html(`${'>'.repeat(5000)} deep`)).toContain('deep');
  });
});
