import { describe, expect, it } from 'vitest';
import { runCli } from '#testing/cli.ts';
import { testServer } from '#testing/scripted-model.ts';
import { tempFolder } from '#testing/studio.ts';

describe('models', () => {
  it('corrects a model’s limits, refuses one that cannot be, and tests a connection with them', async () => {
    const server = await testServer(({ tools: [name = ''] }) => ({ calls: [{ name }] }));
    const home = tempFolder();
    server.connect(home);
    const models = (...args: string[]) => runCli(['models', ...args], { BUNDLE_STUDIO_HOME: home });

    expect((await models('details', 'default', '--max-output', '64')).stdout).toContain('Longest answer: 64');
    expect(await models('details', 'default', '--max-output', '3')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('at least 16 tokens'),
    });
    expect(await models('test', 'test')).toMatchObject({ code: 0, stdout: expect.stringContaining('called the tool') });
    expect(server.requests).toMatchObject([{ body: { max_tokens: 64 } }]);
  });
});
