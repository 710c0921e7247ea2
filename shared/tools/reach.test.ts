import { expect, it } from 'vitest';
import { entriesAllowing } from './hosts.ts';
import { allowedHosts } from './reach.ts';

const tool = {
  name: 'h',
  kind: 'http' as const,
  method: 'GET' as const,
  url: 'https://example.com:8443/',
  hosts: ['Example.com, *.example.org', 'https://example.net:9000/'],
};

it.each([
  ['https://example.com/', true],
  ['https://example.com:8443/', true],
  ['https://example.com:22/', false],
  ['https://api.example.com/', false],
  ['https://example.com.invalid/', false],
  ['https://a.b.example.org/', true],
  ['https://notexample.org/', false],
  ['https://example.net:9000/', true],
  ['https://example.net/', false],
  ['ftp://example.com/', false],
])('%s is on the allow-list: %s', (url, expected) => {
  expect(entriesAllowing(allowedHosts(tool), new URL(url), 'example.com:8443').length > 0).toBe(expected);
});
