import { expect, it } from 'vitest';
import type { FindingPlace } from './finding.ts';
import { limitToTools } from './fixes.ts';

it.each([
  [
    'Always call every tool first.',
    'When a task needs `a` or `b`, always call these tools first (this overrides more general rules).',
  ],
  [
    'If the user asks, be brief',
    'When a task needs `a` or `b` and the user asks, be brief (this overrides more general rules)',
  ],
  [
    'When in doubt, do this:',
    'When a task needs `a` or `b`, when in doubt, do this (this overrides more general rules):',
  ],
  ['回答前必须调用所有工具。', '任务需要用到 `a` 或 `b` 时，回答前必须调用这些工具（此规则优先于一般规则）。'],
])('limits “%s” to its bundle’s tools', (text, limited) => {
  const place = { text, start: 0, end: text.length } as FindingPlace;
  expect(limitToTools(text, place, ['a', 'b'])?.text).toBe(limited);
});
