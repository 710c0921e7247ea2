import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { EventBody, RunEvent } from '../runs/events.ts';
import { markdownTree, rowsOf } from './markdown.ts';
import { inMarkdown, isOneTable } from './result-markdown.ts';
import { workflowStory } from './workflow-story.ts';

const events = (...all: [parent: number | null, EventBody][]): RunEvent[] =>
  all.map(([parent, body], at) => ({ ...body, id: `e${at}`, parent: parent === null ? null : `e${parent}`, time: at }));
const step = (kind: 'agent' | 'for_each' | 'item' | 'approve', title: string) =>
  ({ type: 'step', kind, title, step: title, key: title, items: 2 }) as const;

test('the audience sees titles and a count, never what an agent says inside a step, and the approved draft once', () => {
  const run = events(
    [null, { type: 'message', role: 'user', text: 'due_date: May' }],
    [null, step('for_each', 'Reading')],
    [1, step('item', 'a.md')],
    [2, step('agent', 'Inner')],
    [3, { type: 'message', role: 'assistant', text: 'Let me think.' }],
    [2, { type: 'step-result', output: '' }],
    [null, step('approve', 'Signing')],
    [6, { type: 'approval', text: 'Ready?', shown: 'Memo' }],
    [6, { type: 'decision', approval: 'e7', approved: true, by: 'user' }],
    [null, { type: 'completion', status: 'completed', output: 'Memo' }],
  );
  const [turn] = workflowStory(run, 'Memo');
  expect(turn?.request).toBe('Due date: May');
  expect(turn?.steps.map(({ phrase }) => phrase)).toEqual(['Reading (1 of 2)', 'Signing']);
  expect(turn?.parts).toMatchObject([{ phrase: 'Ready?', approved: true }, { text: 'Memo' }]);
  expect(workflowStory(run.slice(0, 8), 'Memo')[0]?.parts).toMatchObject([{ text: 'Memo' }, { endedAt: null }]);
});

test('a list of objects is a table whose cells read as written, with their citations', () => {
  const text = inMarkdown([{ 名称: 'a|b *c* \\ <i>', Sum: '5\n6 [src-1]' }]);
  const { tree, citations } = markdownTree(text, [{ id: 'src-1', title: 'A', location: 'a.md', passage: '' }]);
  const table = tree.children.find((node) => node.type === 'element');
  expect(table && rowsOf(table)).toEqual([
    ['名称', 'Sum'],
    ['a|b *c* \\ <i>', '5\n6'],
  ]);
  expect(citations[0]?.source?.title).toBe('A');
  expect(text).toContain('[src-1]');
});

test('no text in a cell is taken for markup, and an item that gave nothing is no row', () => {
  const pieces = [...'a*_`~|<>&\\[]()!#@:', 'https://x.org/a_b?c=1&d', 'www.x.org/_', '&amp;', '<br>', '[^a]'];
  const property = fc.property(fc.array(fc.constantFrom(...pieces), { minLength: 1 }), (parts) => {
    const text = inMarkdown([null, { A: parts.join('') }]);
    const table = markdownTree(text, []).tree.children.find((node) => node.type === 'element');
    expect([isOneTable(text), table && rowsOf(table)]).toEqual([true, [['A'], [parts.join('')]]]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a card names its item, and offers an unknown outcome’s choices in words', () => {
  const run = events(
    [null, { type: 'message', role: 'user', text: 'Start' }],
    [null, step('item', 'INV-2')],
    [1, step('agent', 'Paying')],
    [2, { type: 'question', text: 'Did it take effect?', options: ['happened', 'repeat', 'stop'], doubt: true }],
    [2, { type: 'answer', question: 'e3', text: 'happened', by: 'user' }],
  );
  expect(workflowStory(run, 'Pay')[0]?.parts).toMatchObject([{ item: 'INV-2', answer: 'Yes, go on' }]);
});
