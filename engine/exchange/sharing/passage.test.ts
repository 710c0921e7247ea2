import { describe, expect, it } from 'vitest';
import { testStudio } from '#testing/studio.ts';

describe('opening a source', () => {
  const location = 'bundles/law/guide.md';
  const open = (at: string, passage: string) =>
    testStudio({ [location]: '---\ntitle: Guide\n---\nFirst.\n\nSecond.\n\nThird.' }).api.sharing.passage({
      location: at,
      passage,
    });

  it('gives the text around the passage', async () => {
    expect(await open(location, 'Second.')).toEqual({ before: 'First.\n\n', passage: 'Second.', after: '\n\nThird.' });
  });

  it('gives nothing for a document that has gone, or for a file that is no bundle’s', async () => {
    expect(await open('bundles/law/gone.md', 'Second.')).toBeNull();
    expect(await open('studio.yaml', 'format')).toBeNull();
    expect(await open('bundles/../studio.yaml', 'format')).toBeNull();
  });
});
