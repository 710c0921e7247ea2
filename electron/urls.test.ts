import { expect, it } from 'vitest';
import { isAppUrl, isSafeToOpen } from './urls.ts';

it('knows the app’s own pages from others whose origin is also “null”', () => {
  const urls = [
    'app://studio/a.js',
    'app://other/',
    'app://studio.example/',
    'app://studio@other/',
    'data:,',
    undefined,
  ];
  expect(urls.filter(isAppUrl)).toEqual(['app://studio/a.js']);
});

it('opens only web and mail addresses', () => {
  const safe = ['https://example.com/', 'http://example.com/', 'mailto:team@example.com'];
  const others = ['file:///notes.txt', 'javascript:1', 'smb://example.com/a', 'app://studio/', 'C:\\a.exe', ''];
  expect([...safe, ...others].filter(isSafeToOpen)).toEqual(safe);
});
