import { expect, it, vi } from 'vitest';
import { tempWorkspace } from '#testing/studio.ts';
import { Disk } from '../disk.ts';
import { ParseCache } from './parse-cache.ts';

it('reads a file again that another program was holding', () => {
  const disk = new Disk(tempWorkspace({ 'note.md': 'Text' }));
  const cache = new ParseCache<string | null>(disk);
  const read = () => cache.get('note.md', (readText) => readText('note.md'));
  vi.spyOn(disk, 'read').mockImplementationOnce(() => {
    throw Object.assign(new Error('resource busy or locked'), { code: 'EBUSY' });
  });
  expect(read().problems).toMatchObject([{ kind: 'unreadable' }]);
  expect(read()).toEqual({ value: 'Text' });
});
