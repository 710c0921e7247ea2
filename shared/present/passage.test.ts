import { describe, expect, it } from 'vitest';
import { locatePassage } from './passage.ts';

describe('locating a passage', () => {
  it('ignores changes of white space', () => {
    expect(locatePassage('One.\r\n\r\nTwo  and\nthree. Four.', 'Two and three.', 100)).toEqual({
      before: 'One.\r\n\r\n',
      passage: 'Two  and\nthree.',
      after: ' Four.',
    });
  });

  it('works inside text with no spaces, and keeps only what is near', () => {
    expect(locatePassage('第一条规定。通知期为三十天。第三条规定。', '通知期为三十天。', 3)).toEqual({
      before: '…规定。',
      passage: '通知期为三十天。',
      after: '第三条…',
    });
  });

  it('finds nothing once the document says something else', () => {
    expect(locatePassage('Notice is 90 days.', 'Notice is 75 days.', 100)).toBeNull();
  });
});
