import { expect, it } from 'vitest';
import { readRules } from './rules.ts';

const passages = (markdown: string) => readRules(markdown).map(({ context, text }) => [context, text]);

it.each([
  ['a code block', '```\nNever use tables.\n```'],
  ['a table', '| Never use tables. |'],
  ['a list of examples', 'Bad examples:\n- Never use tables.'],
  ['a labelled example', '**Example:** never use tables.'],
  ['a question', 'Should you never use tables?'],
  ['a quotation', '- "Never use tables."'],
  ['rows of data', [1, 2, 3, 4, 5, 6].map((row) => `Box ${row} is on shelf ${row * 2}.`).join('\n')],
])('makes no rule of %s', (_what, text) => {
  expect(readRules(text)).toEqual([]);
});

it('turns the items under “Never:” into bans, and keeps the rest of the lead-in', () => {
  expect(passages('When refunding, never:\n- **promise** a date\n- Do not guess\n\n禁止：\n- 使用表情')).toEqual([
    ['When refunding,', 'Never promise a date'],
    ['When refunding,', 'Do not guess'],
    ['', '禁止使用表情'],
  ]);
});

it('reads a sentence with its heading, the case before it and the exception after it', () => {
  expect(passages('## 2. Email\nIf it is late, say so. Be formal. The exception is VIPs.')[1]).toEqual([
    'Email: If it is late, say so.',
    'Be formal. The exception is VIPs.',
  ]);
});

it('reads text as people save it the same as clean text', () => {
  expect(passages('\ufeffDon’t\u00a0use “５”\r\nemo\u200bji.')).toEqual(passages('Don\'t use "5" emoji.'));
});
