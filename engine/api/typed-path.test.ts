import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { typedPath } from './typed-path.ts';

const folder = join(homedir(), 'My agents');

it.each(['My agents', '~/My agents', ` ${folder} `, `"${folder}"`])('reads the typed path %j', (text) => {
  expect(typedPath(text)).toBe(folder);
});
