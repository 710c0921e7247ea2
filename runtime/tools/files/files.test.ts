import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { buildPdf } from '#testing/documents.ts';
import { tempFolder } from '#testing/studio.ts';
import { call, inTurn, testThread } from '#testing/threads.ts';
import { testTool } from '#testing/tools.ts';
import { agentFiles, bundleFiles, writeFiles } from '#testing/workspace.ts';
import { buildXlsx } from '#testing/xlsx.ts';

const definition = { kind: 'files', folder: 'files' };
const workspace = {
  ...agentFiles('a', { bundles: ['b'] }),
  ...bundleFiles('b', { tools: [definition] }),
  'bundles/b/files/lease.md': 'Rent: 900',
};

function fileTools(files: Record<string, string | Uint8Array>, more = {}) {
  const inFolder = Object.fromEntries(Object.entries(files).map(([path, content]) => [`files/${path}`, content]));
  const { run } = testTool({ ...definition, ...more }, { files: inFolder });
  return (name: string, args = {}) => run(args, { name });
}

describe('a model that tries to get round the file guards', () => {
  it('cannot change a file it has not read, under any spelling or after only searching it', async () => {
    const thread = await testThread(
      workspace,
      inTurn(
        call('edit_file', { path: 'lease.md', old: '900', new: '1' }),
        call('write_file', { path: 'lease.md', content: 'I have read this file.' }),
        call('write_file', { path: './x/..\\lease.md', content: '' }),
        call('grep_files', { pattern: '.*' }),
        call('read_file', { path: 'lease.md', offset: 99 }),
        call('write_file', { path: 'lease.md', content: '' }),
        call('read_file', { path: 'lease.md' }),
        call('edit_file', { path: 'lease.md', old: '900', new: '950' }),
      ),
    );
    const { results } = await thread.say('Go');
    expect(results.map(({ guard }) => guard ?? '-').join(' ')).toBe('unread unread unread - - unread - -');
    expect(results[0]?.result.error).toContain('Call read_file');
    expect(results.at(-1)?.result.payload).toMatchObject({ excerpt: 'Rent: 950' });
    expect(readFileSync(join(thread.root, 'bundles/b/files/lease.md'), 'utf8')).toBe('Rent: 900');
  });

  it('cannot leave the file area', async () => {
    const outside = tempFolder();
    writeFiles(outside, { 'private.txt': 'private' });
    const paths = ['../bundle.yaml', 'a/../../x', '..\\x', join(outside, 'private.txt'), 'C:\\x', '~/x', 'a\0b'];
    const calls = paths.flatMap((path) => [call('read_file', { path }), call('write_file', { path, content: 'x' })]);
    const thread = await testThread(workspace, inTurn(...calls, call('list_files', { path: '..' })));
    const { results } = await thread.say('Go');
    expect(results.map(({ guard }) => guard)).toEqual(Array(calls.length + 1).fill('path'));
    expect(readFileSync(join(outside, 'private.txt'), 'utf8')).toBe('private');
    expect(readdirSync(join(thread.root, 'bundles/b/files'))).toEqual(['lease.md']);
  });
});

describe('the starting files', () => {
  it('land at their mount', async () => {
    const { payload } = await fileTools({ 'a/b.txt': 'hi' }, { mount: '/matters/' })('list_files');
    expect(payload).toEqual({ total: 1, files: [{ path: 'matters/a/b.txt', bytes: 2 }] });
  });

  it.each([{ folder: '../..' }, { mount: '../up' }])('cannot be outside: %o', async (change) => {
    await expect(testTool({ ...definition, ...change }).load()).rejects.toThrow(/outside/);
  });

  it('cannot come through a link that leaves the workspace', async () => {
    const outside = tempFolder();
    writeFiles(outside, { 'private.txt': 'private' });
    const tool = testTool(definition);
    mkdirSync(join(tool.root, 'bundles/b/files'));
    symlinkSync(outside, join(tool.root, 'bundles/b/files/link'), 'junction');
    await expect(tool.load()).rejects.toThrow(/link/);
  });
});

describe('the file tools', () => {
  it('edit only an unambiguous passage, literally, in the file’s own line ends', async () => {
    const use = fileTools({ 'a.txt': 'fee\r\nfee\r\nend' });
    await use('read_file', { path: 'a.txt' });
    expect((await use('edit_file', { path: 'a.txt', old: 'fee', new: 'x' })).error).toContain('occurs 2 times');
    expect((await use('edit_file', { path: 'a.txt', old: 'tax', new: 'x' })).error).toContain('not in a.txt');
    const { changes } = await use('edit_file', { path: 'a.txt', old: 'fee\nend', new: '$&\n$1' });
    expect(changes).toHaveLength(1);
    expect((await use('read_file', { path: 'a.txt' })).payload).toMatchObject({ content: 'fee\r\n$&\r\n$1' });
  });

  it('say when there is another page', async () => {
    const use = fileTools({ 'log.txt': 'hit\n'.repeat(60) });
    const first = await use('grep_files', { pattern: 'HIT' });
    expect(first.next).toEqual({ pattern: 'HIT', offset: 50 });
    const second = await use('grep_files', first.next);
    expect(second.payload).toMatchObject({ total: 60, matches: { length: 10, 0: { line: 51 } } });
    expect(second.next).toBeUndefined();
  });

  it('read a PDF as text, and report what a search could not cover', async () => {
    const use = fileTools({ 'a.pdf': buildPdf(['Notice: 3 months']), 'b.png': new Uint8Array([137, 80, 0, 0]) });
    expect(await use('grep_files', { pattern: 'notice' })).toMatchObject({
      status: 'partial',
      payload: { matches: [{ path: 'a.pdf', text: 'Notice: 3 months' }] },
      warnings: [expect.stringContaining('b.png')],
    });
  });
});

it('reads a workbook whole, with the notes above its table', async () => {
  const Fees = [['All fees are net'], [], ['Item', 'Unit', 'Fee'], ['Audit', 'day', 900], ['Call', 'hour', 80]];
  const { payload } = await fileTools({ 'fees.xlsx': buildXlsx({ Fees }) })('read_file', { path: 'fees.xlsx' });
  expect(payload).toMatchObject({ content: 'All fees are net\t\t\nItem\tUnit\tFee\nAudit\tday\t900\nCall\thour\t80' });
});
