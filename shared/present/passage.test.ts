import { describe, expect, it } from 'vitest';
import { locatePassage, passageTable, sectionOf } from './passage.ts';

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

describe('a cited passage', () => {
  const source = (location: string, passage: string) => ({ id: 's', title: 'Travel', location, passage });

  it('is named by its section, if it starts with one', () => {
    expect(sectionOf(source('a.md', '# Travel\n\n## Hotels\n\nThe cap is 185 EUR.'))).toBe('Hotels');
    expect(sectionOf(source('a.md', 'The cap is 185 EUR.\n\n## Meals'))).toBeUndefined();
  });

  it('is still a table when its last row was cut short', () => {
    expect(passageTable(source('a.csv', 'city | cap\nKestrin | 160\nPort Av…'))?.rows).toEqual([['Kestrin', '160']]);
  });
});
