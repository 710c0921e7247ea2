import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { testStudio } from '#testing/studio.ts';
import { agentFiles, type Files } from '#testing/workspace.ts';
import { databaseOf } from '../store/database.ts';
import { freezeConfig } from '../workspace/freeze.ts';
import { runnableConfig } from '../workspace/runnable-config.ts';
import { findRunErrors } from './run-errors.ts';

const TARGET = { kind: 'bundle', id: 'b' } as const;
const TABLE = { name: 'ports', kind: 'table', file: 'ports.csv' };
const western = (text: string) => Buffer.from(text, 'latin1');

function studioWith(tool: object, files: Files) {
  const opened = testStudio({
    ...agentFiles('a', { bundles: ['b'] }),
    'bundles/b/bundle.yaml': `name: B\ntools:\n  - ${JSON.stringify(tool)}\n`,
    ...files,
  });
  return { ...opened, messages: async () => (await findRunErrors(opened.studio)).map(({ message }) => message) };
}

describe('stored text that is not UTF-8', () => {
  it('is named if it is a table, which opens whole once its encoding is chosen', async () => {
    const { api, messages } = studioWith(TABLE, { 'bundles/b/ports.csv': western('port,fee\nMalmö,5 \x80') });
    expect(await messages()).toEqual([expect.stringMatching(/ports.csv, line 2: .* encoding of “ports”/)]);
    const value = [{ ...TABLE, encoding: 'windows-1252' }];
    await api.workspace.edit({ label: 'Choose', edits: [{ op: 'set', target: TARGET, field: 'tools', value }] });
    expect(await messages()).toEqual([]);
    expect((await api.tools.table({ bundleId: 'b', index: 0 })).rows).toEqual([['Malmö', '5 €']]);
  });

  it('is named if it is a document or a reference, and a picture is not', async () => {
    const { api, messages } = studioWith(
      { name: 'search', kind: 'knowledge', folder: 'docs' },
      {
        'bundles/b/docs/map.png': western('\x89PNG'),
        'bundles/b/docs/ports.txt': western('Malmö'),
        'bundles/b/references/fees.md': western('Gebühr'),
      },
    );
    expect(await messages()).toEqual([expect.stringContaining('fees.md'), expect.stringContaining('ports.txt')]);
    const files = await api.tools.files({ bundleId: 'b', folder: 'docs' });
    expect(files.filter((file) => file.needsEncoding)).toMatchObject([{ name: 'ports.txt' }]);
  });
});

describe('a table of 600 MB', () => {
  const REFUSAL = 'ports.csv (600 MB) is over the limit of 100 MB';

  it('is refused by name, and never copied into the history', async () => {
    const { api, studio, root, messages } = studioWith(TABLE, { 'bundles/b/ports.csv': 'port\n' });
    truncateSync(join(root, 'bundles/b/ports.csv'), 600_000_000);
    expect(await messages()).toEqual([expect.stringContaining(REFUSAL)]);
    await expect(freezeConfig(studio, runnableConfig(await api.workspace.get(), 'a'))).rejects.toThrow(REFUSAL);
    await expect(api.workspace.edit({ label: 'Delete', edits: [{ op: 'delete', target: TARGET }] })).rejects.toThrow(
      REFUSAL,
    );
    const largest = databaseOf(studio).prepare('SELECT coalesce(max(length(content)), 0) FROM blobs').pluck().get();
    expect(largest).toBeLessThan(1000);
  });
});
