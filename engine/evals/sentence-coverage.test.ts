import { describe, expect, it } from 'vitest';
import type { Case } from '#shared/workspace/suite.ts';
import { findCoverage } from './sentence-coverage.ts';

const INSTRUCTIONS = `# Shop

Look every order up with find_order.
Damaged items are refunded in full.
Never promise a delivery date.
Never promise a delivery date for gifts.
`;

const evidence = (...cases: Omit<Case, 'id'>[]) =>
  findCoverage(
    INSTRUCTIONS,
    ['find_order'],
    cases.map((each) => ({ id: 'a', ...each })),
  ).sentences.map(({ by }) => by);

describe('coverage', () => {
  it('says how it knows of a case that a person wrote', () => {
    expect(evidence({ input: 'My lamp came damaged. Refund it in full.', expect: [{ calls: 'find_order' }] })).toEqual([
      'tool',
      'words',
      undefined,
      undefined,
    ]);
  });

  it('counts a drafted case for its own sentence alone', () => {
    const passage = 'Never promise a delivery date.';
    const drafted = {
      input: 'When?',
      expect: [{ judge: passage }],
      generated: { model: 'm', source: 'instructions.md', passage },
    };
    expect(evidence(drafted)).toEqual([undefined, undefined, 'written', undefined]);
  });

  it('does not count a case with no check, or one that forbids the tool which a sentence asks for', () => {
    const cases = [
      { input: 'Damaged items, refunded in full?', expect: [] },
      { input: 'Hi', expect: [{ never_calls: 'find_order' }] },
    ];
    expect(evidence(...cases)).toEqual([undefined, undefined, undefined, undefined]);
  });
});
