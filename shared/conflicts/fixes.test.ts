import { describe, expect, it } from 'vitest';
import type { Finding, FindingPlace } from './finding.ts';
import { applyTextEdit, canLimitToTools, canRemove, limitToTools, removeSentence, type TextEdit } from './fixes.ts';

/** The sentence to fix stands between « and ». */
function fixed(marked: string, fix: (text: string, place: FindingPlace) => TextEdit | null): string | null {
  const [start, end] = [marked.indexOf('«'), marked.indexOf('»') - 1];
  const text = marked.replace(/[«»]/g, '');
  const edit = fix(text, { text: text.slice(start, end), start, end } as FindingPlace);
  return edit && applyTextEdit(text, edit);
}

const WINS = ' (this overrides more general rules)';

it.each([
  ['«Always call every tool first.»', `When a task needs \`a\` or \`b\`, always call these tools first${WINS}.`],
  ['«If the user asks, be brief»', `When a task needs \`a\` or \`b\` and the user asks, be brief${WINS}`],
  ['«When in doubt, do this:»', `When a task needs \`a\` or \`b\`, when in doubt, do this${WINS}:`],
  [
    '«**Always answer in German.**» Be kind.',
    `**When a task needs \`a\` or \`b\`, always answer in German${WINS}.** Be kind.`,
  ],
  ['«German is the only language.»', `German is the only language when a task needs \`a\` or \`b\`${WINS}.`],
  ['«**Tone:** be formal.»', `**Tone:** be formal when a task needs \`a\` or \`b\`${WINS}.`],
  ['«End with "Bye."» Be kind.', `End with "Bye." when a task needs \`a\` or \`b\`${WINS}. Be kind.`],
  [
    'Do not:\n- Lie.\n- «Give personal data.»',
    `Do not:\n- Lie.\n- Give personal data when a task needs \`a\` or \`b\`${WINS}.`,
  ],
  ['«回答前必须调用所有工具。»', '任务需要用到 `a` 或 `b` 时，回答前必须调用这些工具（此规则优先于一般规则）。'],
  ['禁止：\n- «透露价格»', '禁止：\n- 在任务需要用到 `a` 或 `b` 时透露价格（此规则优先于一般规则）'],
])('limits %j to its bundle’s tools', (marked, limited) => {
  expect(fixed(marked, (text, place) => limitToTools(text, place, ['a', 'b']))).toBe(limited);
});

it.each([
  ['**Be kind. «Never use Markdown.**» Sign.', '**Be kind.** Sign.'],
  ['«**Be kind.» Never use Markdown.**', '**Never use Markdown.**'],
  ['**Be kind. «Be brief.» Sign.**', '**Be kind. Sign.**'],
  ['«**Be kind.**» Sign.', 'Sign.'],
  ['«Use `a*b` and snake_case, or 2 * 3.» Sign.', 'Sign.'],
  ['Be kind.\n\nNever:\n- «use emoji»\n\nGreet the guest.', 'Be kind.\n\nGreet the guest.'],
  ['Be kind. Never:\r\n\r\n1. «use emoji»\r\n\r\nGreet the guest.', 'Be kind.\r\n\r\nGreet the guest.'],
  ['- Never:\n  - «use emoji»\n- Greet the guest', '- Greet the guest'],
  ['Never:\n- «use emoji»\n- lie', 'Never:\n- lie'],
  ['Never:\n- lie\n- «use emoji»\n\nSign.', 'Never:\n- lie\n\nSign.'],
  ['When refunding:\n«Be formal.»\nSign.', 'When refunding:\nSign.'],
  ['禁止：\n- «使用表情»', ''],
])('removes the sentence from %j', (marked, rest) => {
  expect(fixed(marked, removeSentence)).toBe(rest);
});

describe('a fix that would not resolve the clash is not offered', () => {
  const place = (origin: string, text = 'Be formal.') => ({ origin, text, field: 'instructions' }) as FindingPlace;
  const offersLimit = (kind: string, own: FindingPlace, other: FindingPlace) =>
    canLimitToTools({ kind, source: 'rules', places: [own, other] } as Finding, own);

  it('limits a rule only against another text, only once, and never a fact', () => {
    expect(offersLimit('tone', place('a'), place('b'))).toBe(true);
    expect(offersLimit('tone', place('a'), place('a'))).toBe(false);
    expect(offersLimit('tone', place('a', `Be formal${WINS}.`), place('b'))).toBe(false);
    expect(offersLimit('value', place('a'), place('b'))).toBe(false);
  });

  it('does not remove a lead-in from its list', () => {
    expect([canRemove(place('a')), canRemove(place('a', 'Never tell a guest any of these:'))]).toEqual([true, false]);
  });
});
