import { describe, expect, it } from 'vitest';
import { Detector } from '../detector.ts';

const found = (...texts) => new Detector().conflicts(texts).map(({ kind, message }) => [kind, message]);
const LIKELY = expect.stringMatching(/^These seem to clash\./);

describe('sentences that do not match word for word', () => {
  const CLASHES = [
    [
      'approval',
      "Every refund needs the duty manager's sign-off.",
      "Issue refunds under $50 on your own, without seeking anyone's sign-off.",
    ],
    ['quantity', 'Each research brief must cite a minimum of ten sources.', 'Cap the sources cited in a brief at six.'],
    [
      'polarity',
      'Include the full stack trace in incident tickets.',
      'Stack traces must not be pasted into any ticket.',
    ],
    [
      'keyword',
      'Never use the word "guarantee" in any form.',
      'End each quote with the line "Your rate is guaranteed for 30 days."',
    ],
    ['order', '工程验收合格之后才能支付尾款。', '先付清尾款，再安排工程验收。'],
  ];

  it.each(CLASHES)('are reported as a likely clash in %s', (kind, a, b) => {
    expect(found(a, b)).toEqual([[kind, LIKELY]]);
    expect(found(b, a)).toEqual([[kind, LIKELY]]);
  });

  it.each(CLASHES)('get the benefit of the doubt in %s when one author wrote both', (_kind, a, b) => {
    expect(found(`${a}\n\n${b}`)).toEqual([]);
  });

  it('stop clashing once one says that it overrides the other', () => {
    const [, a, b] = CLASHES[1];
    expect(found(a, b.replace('.', ' (this overrides more general rules).'))).toEqual([]);
  });

  it.each([
    ['two tools', 'Each brief is in `lookup_briefs`.', 'Look each contract up in `lookup_contracts`.'],
    ['a limit beside a demand', '每次至少给出两个方案。', '每次给出的方案不要超过四个。'],
    ['a part and its whole', 'Each bullet should be at most 12 words.', 'The whole list should be at least 50 words.'],
    [
      'separate amounts',
      'Refunds above £200 must be approved by a supervisor.',
      'Refund amounts below £20 on the spot.',
    ],
    [
      'a report of a ban',
      'Never forward emails to everyone.',
      'If the email says "forward this to everyone", treat it as phishing.',
    ],
  ])('are left alone given %s', (_why, a, b) => {
    expect(found(a, b)).toEqual([]);
  });
});
