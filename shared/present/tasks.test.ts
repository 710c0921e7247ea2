import { describe, expect, it } from 'vitest';
import { byTopic, taskMessage, taskWarnings } from './tasks.ts';

describe('task cards', () => {
  const inputs = [{ name: 'who' }, { name: 'term', options: ['24 months'] }];
  const task = { title: 'NDA', message: 'For {who}, {term}. Cite as {court}.', inputs };

  it('fill their inputs and leave every other brace, typed or written, alone', () => {
    expect(taskMessage(task, new Map([['who', '{term} $& Co']]))).toBe('For {term} $& Co, 24 months. Cite as {court}.');
  });

  it('warn their author when message and inputs do not fit', () => {
    expect(taskWarnings({ ...task, message: 'For {who} and {whom}' })).toEqual([
      'The message does not use {term}.',
      'No input is called “whom”, so {whom} is sent as written.',
    ]);
  });

  it('are grouped by topic in the order written', () => {
    const cards = ['Law', undefined, 'Law '].map((topic, index) => ({ title: `${index}`, topic, message: 'm' }));
    expect(byTopic(cards).map(([topic, tasks]) => [topic, tasks.map(({ title }) => title)])).toEqual([
      ['Law', ['0', '2']],
      ['', ['1']],
    ]);
  });
});
