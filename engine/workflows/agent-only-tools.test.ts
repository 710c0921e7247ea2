import { expect, test } from 'vitest';
import { runCli } from '#testing/cli.ts';
import { tempWorkspace } from '#testing/studio.ts';
import { bundleFiles } from '#testing/workspace.ts';

test('check tells of a memory or a follow-up tool that is called as a step, and what to do instead', async () => {
  const root = tempWorkspace({
    ...bundleFiles('b', { tools: [{ kind: 'memory' }, { kind: 'schedule', name: 'follow_up' }] }),
    'workflows/w.yaml': 'steps:\n  - { id: keep, tool: b/memory_save }\n  - { id: later, tool: b/follow_up }\n',
  });
  const { stdout } = await runCli(['check', '--workspace', root]);
  expect(stdout).toContain('“keep”: memory_save works only inside an agent. Use a step that runs one.');
  expect(stdout).toContain('“later”: follow_up works only inside an agent. Use a step that waits');
});
