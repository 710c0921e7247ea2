import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { assignSections, splitPrompt } from './split-prompt.ts';

const headings = (text: string, level?: number) => splitPrompt(text, level).sections.map(({ heading }) => heading);
const PROMPT =
  '# Desk\n\nBe kind.\n\n## Refunds\n\n```sh\n## not a heading\n```\n### Late ones\nAsk.\n## **Returns:**\nTake them.\n';

describe('splitting a prompt', () => {
  it('keeps the title with the system prompt and cuts at the level below', () => {
    expect(splitPrompt(PROMPT)).toMatchObject({ title: 'Desk', levels: [2, 3], level: 2 });
    expect(headings(PROMPT)).toEqual([null, 'Refunds', 'Returns']);
    expect(headings(PROMPT, 3)).toEqual([null, 'Refunds', 'Late ones', 'Returns']);
  });

  it.each([
    ['One\n===\na\n\nTwo\n===\nb', ['One', 'Two']],
    ['<tone>\na\n</tone>\n<tool_use>\nb\n</tool_use>', ['tone', 'tool use']],
    ['**One**\na\n**Two**\nb', ['One', 'Two']],
    ['Hi.\nTONE:\na\nTOOL USE\nb', [null, 'TONE', 'TOOL USE']],
    ['一、角色\n你是律师。\n二、格式\n简短。', ['角色', '格式']],
    ['Just a paragraph.', [null]],
  ])('finds the headings of %j', (text, found) => {
    expect(headings(text)).toEqual(found);
  });

  it('follows the choices made for each section', () => {
    const { sections } = splitPrompt('Top\n# A\n# B\n# C\n');
    expect(assignSections(sections, { 1: { name: 'Both' }, 2: { to: 'previous' }, 3: { to: 'system' } })).toEqual({
      prompt: 'Top\n# C\n',
      bundles: [{ name: 'Both', instructions: '# A\n# B\n' }],
    });
  });

  it('never loses or reorders text', () => {
    const line = fc.constantFrom('', 'Text.', '# A', '## B', '### C', '```', '---', 'Word', '<x>', 'LOUD', '#', '\r');
    const property = fc.property(
      fc.array(line, { maxLength: 30 }),
      fc.option(fc.nat(3), { nil: undefined }),
      (lines, level) => {
        const { prompt, bundles } = assignSections(splitPrompt(lines.join('\n'), level).sections);
        expect(prompt + bundles.map(({ instructions }) => instructions).join('')).toBe(lines.join('\n'));
      },
    );
    fc.assert(property, { seed: 417, numRuns: 500 });
  });
});
