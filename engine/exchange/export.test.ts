import { basename, dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { tempFolder, testStudio } from '#testing/studio.ts';
import { agentFiles, bundleFiles, writeFiles, writeWorkspace } from '#testing/workspace.ts';
import { exportObject } from './export.ts';

const AGENT = { kind: 'agent', id: 'a' } as const;

function workspaceInHome() {
  const home = tempFolder();
  vi.stubEnv('HOME', home).stubEnv('USERPROFILE', home);
  onTestFinished(() => void vi.unstubAllEnvs());
  writeWorkspace(join(home, 'agents'), {
    ...agentFiles('a', { bundles: ['b'] }),
    ...bundleFiles('b', { tools: [{ kind: 'knowledge', name: 'search', folder: 'docs' }] }),
    'bundles/b/docs/a.md': 'Text.',
  });
  return { home, ...testStudio(join(home, 'agents')) };
}

describe('an exported agent or bundle', () => {
  it('finds its workspace by a relative path, unless that would spell out the home folder', async () => {
    const { studio, home } = workspaceInHome();
    const inside = await exportObject(studio, AGENT, 'typescript', { from: join(home, 'app') });
    expect(inside.bytes.toString()).toContain('"../agents"');
    const outside = await exportObject(studio, AGENT, 'typescript', { from: dirname(home) });
    expect(outside.bytes.toString()).not.toContain(basename(home));
    expect(outside.notes).toContainEqual(expect.stringContaining('Set WORKSPACE'));
  });

  it('says so when its author wrote a path of this computer into it', async () => {
    const { studio, root, home } = workspaceInHome();
    writeFiles(root, { 'bundles/b/instructions.md': `Look in ${join(home, 'notes')}.` });
    const warning: unknown = expect.stringContaining('names a folder on this computer');
    expect((await exportObject(studio, { kind: 'bundle', id: 'b' }, 'zip')).notes).toContainEqual(warning);
    expect((await exportObject(studio, AGENT, 'json')).notes).toContainEqual(warning);
  });
});
