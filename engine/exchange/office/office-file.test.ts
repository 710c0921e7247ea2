import { strFromU8, unzipSync } from 'fflate';
import mammoth from 'mammoth';
import { expect, test } from 'vitest';
import { officeFile } from './office-file.ts';
import { inMarkdown } from '#shared/present/result-markdown.ts';

const sources = [{ id: 'src-1', title: '劳动合同法', location: 'bundles/law/files/act.md', passage: '提前三十日。' }];

test('a draft keeps its structure, its Chinese and its citations in Word', async () => {
  const text = [
    '# 备忘录',
    'Notice is **30 days** [src-1], or *none* [src-9]. <b>a & b</b>\u0007 [site](https://example.com/?a=1&b=2)',
    '1. One\n   - Inner\n2. Two',
    '| 项目 | Days |\n| - | - |\n| 通知 | 30 |',
  ].join('\n\n');
  const buffer = await officeFile({ format: 'docx', title: 'Memo', text, sources });
  const { value } = await mammoth.convertToHtml({ buffer });
  expect(value).toContain(
    '<h1>备忘录</h1><p>Notice is <strong>30 days</strong><sup>[1]</sup>, or <em>none</em><sup>[2?]</sup>. &lt;b&gt;a &amp; b&lt;/b&gt; ',
  );
  expect(value).toContain('<a href="https://example.com/?a=1&amp;b=2">site</a>');
  expect(value).toContain('<ol><li>One<ul><li>Inner</li></ul></li><li>Two</li></ol>');
  expect(value).toContain('<td><p>通知</p></td><td><p>30</p></td>');
  expect(value).toContain('<h2>Sources</h2><p>[1] 劳动合同法 (act.md)</p><p>[2] Unverified.');
});

test('text stays text in Excel, and only a number that loses nothing becomes one', async () => {
  const cells = ['=1+1', '+SUM(A1)', '007', '1.50', '9007199254740993', '2027-03-01', '通知 [src-1]', '12.5'];
  const text = `| Other |\n| - |\n| x |\n\n| 值 |\n| - |\n${cells.map((cell) => `| ${cell} |`).join('\n')}`;
  const parts = unzipSync(await officeFile({ format: 'xlsx', title: 'Table', text, sources, table: 1 }));
  const xml = (name: string) => strFromU8(parts[`xl/${name}.xml`] ?? new Uint8Array());
  const strings = Array.from(xml('sharedStrings').matchAll(/<t[^>]*>([^<]*)<\/t>/g), ([, each]) => each);
  const values = (sheet: number) =>
    Array.from(xml(`worksheets/sheet${sheet}`).matchAll(/<c ([^>]*)><v>([^<]*)/g), ([, attributes, value]) =>
      attributes?.includes('t="s"') ? strings[Number(value)] : Number(value),
    );
  expect(values(1)).toEqual(['值', ...cells.slice(0, -2), '通知 [1]', 12.5]);
  expect(xml('worksheets/sheet1')).not.toContain('<f>');
  expect(values(2)).toEqual(['Number', 'Source', 'Passage', 1, '劳动合同法 (act.md)', '提前三十日。']);
});

test('a review table of 1,000 documents is one table in Excel and in Word, with its citations', async () => {
  const rows = Array.from({ length: 1000 }, (_, at) => ({ file: `doc-${at}`, notice: `${'word '.repeat(45)}[src-1]` }));
  const request = { title: 'Review', text: inMarkdown({ Review: rows, Summary: 'All **read**.' }), sources };
  const part = async (format: 'docx' | 'xlsx', name: string) =>
    strFromU8(unzipSync(await officeFile({ ...request, format }))[name] ?? new Uint8Array());
  expect((await part('xlsx', 'xl/worksheets/sheet1.xml')).match(/<row /g)).toHaveLength(1001);
  const word = await part('docx', 'word/document.xml');
  expect([/<w:tbl>/g, /<w:tr>/g, />\[1\]</g, />read</g].map((each) => word.match(each)?.length)).toEqual([
    1, 1001, 1000, 1,
  ]);
});
