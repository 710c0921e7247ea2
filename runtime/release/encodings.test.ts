import { expect, it } from 'vitest';
import { resolveConfig } from '#shared/config/resolve.ts';
import { testStudio } from '#testing/studio.ts';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';
import { hashOf } from '../base/hash.ts';
import { openRelease } from './open.ts';

const TABLE = 'bundles/b/ports.csv';
const BYTES = Buffer.from('Hafen,Gebühr\nMalmö,5', 'latin1');

async function openOldRelease(table: object, encodings?: Record<string, string>) {
  const { api, root, host } = testStudio({
    ...agentFiles('a', { bundles: ['b'] }),
    ...bundleFiles('b', { tools: [{ name: 'ports', kind: 'table', file: 'ports.csv', ...table }] }),
    [TABLE]: BYTES,
  });
  const config = resolveConfig(await api.workspace.get(), 'a');
  const release = { format: 1, agent: 'a', version: '0.1.0', config, settings: {}, data: { [TABLE]: hashOf(BYTES) } };
  const { variant } = await openRelease(host, release, { workspace: root, encodings, howToBind: '' });
  return variant.bundles
    .flatMap(({ tools }) => tools)
    .map(({ description }) => description)
    .join();
}

it('an old release names a table whose encoding was guessed, and loads once it is given', async () => {
  await expect(openOldRelease({})).rejects.toThrow(`encodings: { '${TABLE}'`);
  expect(await openOldRelease({}, { [TABLE]: 'windows-1252' })).toContain('Columns: Hafen, Gebühr.');
  await expect(openOldRelease({}, { 'ports.csv': 'gbk' })).rejects.toThrow('not a file of this release');
});

it('an old release whose table names its encoding loads as it is', async () => {
  expect(await openOldRelease({ encoding: 'windows-1252' })).toContain('Columns: Hafen, Gebühr.');
});
