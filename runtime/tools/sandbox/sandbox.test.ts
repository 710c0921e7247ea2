import { describe, expect, it } from 'vitest';
import { memoryBlobs } from '../../base/blobs.ts';
import { bounded } from '../../base/bounded.ts';
import { Sandbox, SANDBOX_LIMITS } from './sandbox.ts';
import { mergeSeeds } from './seed.ts';

const seedOf = (files: Record<string, string>) =>
  new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));
const contents = (sandbox: Sandbox) =>
  Object.fromEntries(sandbox.entries().map(([path, bytes]) => [path, String(bytes)]));

describe('a sandbox', () => {
  it('shares nothing but its seed with others, however their steps interleave', () => {
    const [blobs, seed] = [memoryBlobs(), seedOf({ 'shared.txt': 'seed' })];
    const sandboxes = Array.from({ length: 20 }, () => new Sandbox(blobs, seed));
    sandboxes.forEach((sandbox, index) => sandbox.write('draft.txt', `draft ${index}`));
    sandboxes[0]?.markRead('shared.txt', Buffer.from('seed'));
    sandboxes[0]?.write('shared.txt', 'changed');
    expect(() => sandboxes[1]?.write('shared.txt', 'x')).toThrow('you have not read it');
    expect(sandboxes.map(contents)).toEqual(
      sandboxes.map((_, index) => ({ 'draft.txt': `draft ${index}`, 'shared.txt': index === 0 ? 'changed' : 'seed' })),
    );
    expect(seed).toEqual(seedOf({ 'shared.txt': 'seed' }));
  });

  it('comes back from JSON with its files and with what was read', () => {
    const blobs = memoryBlobs();
    const sandbox = new Sandbox(blobs, seedOf({ unread: 'a', gone: 'b' }));
    sandbox.write('__proto__', 'mine');
    sandbox.write('stale', 'mine');
    sandbox.userEdit('stale', 'theirs');
    sandbox.userEdit('gone', null);
    const restored = Sandbox.restore(blobs, JSON.parse(JSON.stringify(sandbox.snapshot())));
    expect(restored.entries().map(([path]) => path)).toEqual(['__proto__', 'stale', 'unread']);
    expect(() => restored.write('unread', '')).toThrow('have not read');
    expect(() => restored.write('stale', '')).toThrow('changed after you read it');
    const { before, after } = restored.write('__proto__', 'again');
    expect([before, after].map((hash) => String(blobs.get(hash ?? '')))).toEqual(['mine', 'again']);
  });

  it('refuses a name that is both file and folder, and a file that is too large', () => {
    const sandbox = new Sandbox(memoryBlobs(), seedOf({ 'a/b': '' }));
    expect(() => sandbox.write('a', '')).toThrow('clashes with a/b');
    expect(() => sandbox.write('a/b/c', '')).toThrow('clashes with a/b');
    expect(() => sandbox.userEdit('big', new Uint8Array(SANDBOX_LIMITS.fileBytes + 1))).toThrow('25 MB');
    expect(Object.keys(contents(sandbox))).toEqual(['a/b']);
  });
});

describe('merging seeds', () => {
  const part = (bundle: string, path: string) => ({ bundle, seed: seedOf({ [path]: 'same' }) });

  it.each(['a', 'a/b'])('refuses a and %s from two bundles', (path) => {
    expect(() => mergeSeeds([part('one', 'a'), part('two', path)])).toThrow('“one” and “two” both put something at a');
  });

  it('takes a bundle that an agent and its sub-agent both use once', () => {
    expect([...mergeSeeds([part('one', 'a'), part('one', 'a'), part('two', 'b')]).keys()]).toEqual(['a', 'b']);
  });
});

it('stops a regular expression that would never end', () => {
  expect(bounded(50, () => /^(a+)+$/.test(`${'a'.repeat(100)}!`))).toBeUndefined();
});
