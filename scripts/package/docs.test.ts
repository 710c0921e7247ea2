import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { packagedDocs } from './docs.ts';

test('every link in the docs of the runtime’s package leads to a file in it', () => {
  const docs = packagedDocs();
  const linked = [...docs].flatMap(([path, text]) =>
    Array.from(typeof text === 'string' ? text.matchAll(/\]\((?!\w+:)([^)#]+)/g) : [], ([, target = '']) =>
      posix.join(posix.dirname(path), target),
    ),
  );
  expect(docs.get('README.md')).toContain('](docs/library.md)');
  expect(linked.filter((path) => !docs.has(path))).toEqual([]);
});
