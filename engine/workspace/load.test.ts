import { mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { resolveConfig } from '#shared/config/resolve.ts';
import { tempFolder, testStudio } from '#testing/studio.ts';
import { agentFiles, bundleFiles, type Files, writeFiles } from '#testing/workspace.ts';
import { workspaceOf } from './workspace.ts';

const TAX = { kind: 'bundle', id: 'tax' } as const;

function open(files: Files | string) {
  const { root, studio } = testStudio(files);
  return { root, ...workspaceOf(studio) };
}

describe('a broken file', () => {
  it.each<[string, Files, string, string, RegExp]>([
    [
      'bad YAML',
      { 'bundles/x/bundle.yaml': 'name: X\nowner: a: b\n' },
      'syntax',
      'bundles/x/bundle.yaml:2:8',
      /not valid YAML/,
    ],
    [
      'a repeated key',
      { 'bundles/x/bundle.yaml': 'name: X\nname: Y\n' },
      'syntax',
      'bundles/x/bundle.yaml:2:1',
      /unique/,
    ],
    [
      'a wrong value',
      { 'agents/x.md': '---\nname: X\nreasoning: hard\n---\n' },
      'schema',
      'agents/x.md:3:1',
      /one of none, minimal/,
    ],
    [
      'a missing key',
      { 'bundles/x/bundle.yaml': 'name: X\ntools:\n  - kind: canned\n' },
      'schema',
      'bundles/x/bundle.yaml:3:5',
      /“name” is missing/,
    ],
    ['unclosed settings', { 'agents/x.md': '---\nname: X\n' }, 'syntax', 'agents/x.md:1:1', /never end/],
    ['no bundle.yaml', { 'bundles/x/instructions.md': 'Hi' }, 'missing-file', 'bundles/x/bundle.yaml:1:1', /missing/],
    ['a reserved id', bundleFiles('System', {}), 'invalid-id', 'bundles/System/bundle.yaml:1:1', /reserved/],
    [
      'merge markers',
      bundleFiles('x', { instructions: 'Title\n=======\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> theirs\n' }),
      'merge-markers',
      'bundles/x/instructions.md:3:1',
      /merge markers/,
    ],
    [
      'a legacy encoding',
      { 'agents/x.md': Buffer.from('Hi\nCafé au lait', 'latin1') },
      'encoding',
      'agents/x.md:2:4',
      /Save it as UTF-8/,
    ],
    [
      'an alias of itself',
      { 'bundles/x/bundle.yaml': 'name: X\na: &a [*a]\n' },
      'syntax',
      'bundles/x/bundle.yaml:1:1',
      /too deeply/,
    ],
  ])('with %s marks one card and says where', async (_name, files, kind, where, message) => {
    const { problems, broken, bundles } = await open({ ...bundleFiles('tax', {}), ...files }).load();
    expect(problems.map(({ kind, place }) => [kind, `${place.file}:${place.line}:${place.column}`])).toEqual([
      [kind, where],
    ]);
    expect(problems[0]?.message).toMatch(message);
    expect(broken).toEqual([problems[0]?.object]);
    expect(bundles.map(({ id }) => id)).toEqual(['tax']);
  });

  it.runIf(process.platform === 'linux')('whose id differs from another only in case is a duplicate', async () => {
    const { problems, bundles } = await open({ ...bundleFiles('tax', {}), ...bundleFiles('Tax', {}) }).load();
    expect(problems).toMatchObject([{ kind: 'duplicate-id', object: { id: 'Tax' } }]);
    expect(bundles).toMatchObject([{ id: 'tax' }]);
  });

  it('of cases leaves its bundle working, and fails whoever asks for the suite', async () => {
    const workspace = open(
      bundleFiles('tax', {
        cases: [
          { id: 'a', input: 'x' },
          { id: 'a', input: 'y' },
        ],
      }),
    );
    expect(await workspace.load()).toMatchObject({
      bundles: [{ id: 'tax' }],
      broken: [],
      problems: [{ kind: 'duplicate-case' }],
    });
    await expect(workspace.suite(TAX)).rejects.toThrow(
      'bundles/tax/evals.yaml:4:5: The case id “a” is already used on line 2',
    );
  });

  it('of JSON Lines is named with its line', async () => {
    const workspace = open({
      ...bundleFiles('tax', {}),
      'bundles/tax/evals.yaml': 'cases: cases.jsonl',
      'bundles/tax/cases.jsonl': '{"id":"a","input":"x"}\n\n{"id":"b"}\n',
    });
    await expect(workspace.suite(TAX)).rejects.toThrow('bundles/tax/cases.jsonl:3:1: “input” is missing.');
  });

  it('of positions costs only the positions', async () => {
    const loaded = await open({ ...bundleFiles('tax', {}), 'layout.json': '{ "bundle:tax": ' }).load();
    expect(loaded).toMatchObject({
      bundles: [{ id: 'tax' }],
      layout: {},
      problems: [{ place: { file: 'layout.json' } }],
    });
  });
});

it('points at the line that names a missing bundle, and keeps the agent', async () => {
  const files = { ...bundleFiles('tax', {}), 'agents/a.md': '---\nbundles:\n  - tax\n  - gone\n---\n' };
  expect(await open(files).load()).toMatchObject({
    agents: [{ id: 'a' }],
    problems: [{ kind: 'missing-bundle', place: { file: 'agents/a.md', line: 4, column: 5 } }],
  });
});

it('refuses a folder that is no workspace, and a newer format, and changes neither', async () => {
  await expect(open(tempFolder()).load()).rejects.toThrow('it has no studio.yaml');
  const newer = open({ 'studio.yaml': 'format: 2\nsome: [new syntax' });
  await expect(newer.load()).rejects.toThrow('from a newer Bundle Studio');
  await expect(newer.edit('Name', [{ op: 'settings', name: 'x' }])).rejects.toThrow('from a newer Bundle Studio');
  expect(readFileSync(join(newer.root, 'studio.yaml'), 'utf8')).toBe('format: 2\nsome: [new syntax');
});

it('takes empty values, missing instructions, a bare prompt and a name of digits', async () => {
  const loaded = await open({
    'agents/a.md': '---\nname:\nbundles:\n---\nHello\n',
    'agents/b.md': 'Only a prompt',
    'agents/README.md': 'Not an agent',
    'bundles/tax/bundle.yaml': 'name: 2024\ntools:\nparameters:\n',
    'bundles/tax/evals.yaml': '',
  }).load();
  expect(loaded).toMatchObject({
    agents: [
      { name: 'a', bundles: [], prompt: 'Hello', promptLine: 5 },
      { model: 'default', prompt: 'Only a prompt', promptLine: 1 },
    ],
    bundles: [{ name: '2024', tools: [], instructions: '' }],
    problems: [],
  });
});

describe('numbers', () => {
  const expected = {
    id: '00417',
    input: '9007199254740993',
    expect: [{ contains: '1.50' }, { number: 1.5 }, { calls: { tool: 't', with: { matter: '00417', fee: 1.5 } } }],
  };

  it('stay as written in cases, and stay numbers where they are computed with', async () => {
    const cases = `threshold: 0.90
cases:
  - id: 00417
    input: 9007199254740993
    expect: [contains: 1.50, number: 1.50, calls: { tool: t, with: { matter: 00417, fee: 1.50 } }]`;
    const workspace = open({ ...bundleFiles('tax', {}), 'bundles/tax/evals.yaml': cases });
    expect(await workspace.suite(TAX)).toEqual({ threshold: 0.9, cases: [expected] });
  });

  it('stay as written in JSON Lines', async () => {
    const workspace = open({
      ...bundleFiles('tax', {}),
      'bundles/tax/evals.yaml': 'cases: cases.jsonl',
      'bundles/tax/cases.jsonl': '{"id":1,"input":9007199254740993,"expect":[{"contains":1.50},{"number":1.50}]}',
    });
    expect((await workspace.suite(TAX))?.cases).toEqual([
      { ...expected, id: '1', expect: expected.expect.slice(0, 2) },
    ]);
  });

  it('stay as written in canned results and text parameters', async () => {
    const loaded = await open({
      ...agentFiles('a', { bundles: ['tax'] }),
      'bundles/tax/bundle.yaml': `name: Tax
parameters: { edition: { default: 1.10 }, rate: { type: number, default: 0.50 } }
tools:
  - { name: t, kind: canned, replies: [result: { a: 00417, b: 1.50, c: 9007199254740993, d: 7, e: null }] }`,
    }).load();
    const [bundle] = resolveConfig(loaded, 'a').bundles;
    expect(bundle?.values).toEqual({ edition: '1.10', rate: 0.5 });
    expect(bundle?.tools[0]?.definition.replies).toEqual([
      { result: { a: '00417', b: '1.50', c: '9007199254740993', d: 7, e: null } },
    ]);
  });
});

it('sees an outside change at once, and parses nothing else again', async () => {
  const workspace = open({ ...bundleFiles('a', { instructions: 'One' }), ...bundleFiles('b', {}) });
  const first = await workspace.load();
  expect(await workspace.load()).toBe(first);
  writeFiles(workspace.root, { 'bundles/a/instructions.md': 'Two' });
  const second = await workspace.load();
  expect(second.bundles[0]?.instructions).toBe('Two');
  expect(second.bundles[1]).toBe(first.bundles[1]);
});

it('opens a window before counting cases, then announces the counts and outside changes', async () => {
  const { root, host, api } = testStudio(
    {
      ...bundleFiles('tax', { cases: [{ id: 'a', input: 'x' }] }),
      ...bundleFiles('large', { cases: [1, 2, 3].map((id) => ({ id, input: 'x'.repeat(100_000) })) }),
    },
    { kind: 'browser' },
  );
  let announced = await api.workspace.get();
  expect(announced.caseCounts).toEqual({});
  host.changes.on('change', async () => (announced = await api.workspace.get()));
  await expect.poll(() => announced.caseCounts).toEqual({ 'bundle:tax': 1, 'bundle:large': 3 });
  writeFiles(root, agentFiles('new', {}));
  await expect.poll(() => announced.agents).toMatchObject([{ id: 'new' }]);
});

describe('paths', () => {
  it('cannot leave the workspace by dots or links', async () => {
    const outside = tempFolder();
    writeFiles(outside, { 'private.md': 'Private' });
    const workspace = open(bundleFiles('tax', {}));
    symlinkSync(outside, join(workspace.root, 'bundles/tax/docs'), 'junction');
    for (const path of [
      '../private.md',
      join(outside, 'private.md'),
      'bundles/tax/docs/private.md',
      'bundles/tax/docs/new.md',
    ]) {
      await expect(workspace.data.read(path)).rejects.toThrow('leads outside the workspace');
      await expect(workspace.edit('Write', [{ op: 'write-file', path, content: 'x' }])).rejects.toThrow(
        'leads outside',
      );
      await expect(workspace.edit('Remove', [{ op: 'remove-file', path }])).rejects.toThrow('leads outside');
    }
    await expect(workspace.data.list('bundles/tax')).rejects.toThrow('bundles/tax/docs leads outside');
    await expect(workspace.readText('.git/config')).rejects.toThrow('keeps for itself');
    await workspace.edit('Delete', [{ op: 'delete', target: TAX }]);
    expect(readFileSync(join(outside, 'private.md'), 'utf8')).toBe('Private');
  });

  it('of instructions that link outside break the bundle instead of reaching a model', async () => {
    const outside = tempFolder();
    writeFiles(outside, { 'private.md': 'Private' });
    const workspace = open(bundleFiles('tax', {}));
    rmSync(join(workspace.root, 'bundles/tax/instructions.md'));
    symlinkSync(join(outside, 'private.md'), join(workspace.root, 'bundles/tax/instructions.md'));
    expect(await workspace.load()).toMatchObject({ bundles: [], broken: [TAX] });
  });

  it('of a bundle’s data are listed once, also past a link in a circle', async () => {
    const { root, api } = testStudio({
      ...bundleFiles('tax', {}),
      'bundles/tax/docs/b.md': 'bb',
    });
    mkdirSync(join(root, 'bundles/tax/empty'));
    symlinkSync(join(root, 'bundles/tax/docs'), join(root, 'bundles/tax/docs/again'), 'junction');
    expect(await api.tools.files({ bundleId: 'tax', folder: 'docs' })).toMatchObject([{ name: 'b.md', bytes: 2 }]);
  });
});
