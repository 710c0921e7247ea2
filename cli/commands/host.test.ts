import { once } from 'node:events';
import { join } from 'node:path';
import OpenAI from 'openai';
import { expect, it, onTestFinished } from 'vitest';
import { runCli, startCli } from '#testing/cli.ts';
import { obedient, SHOP, TOKENS } from '#testing/hosting.ts';
import { exportedDesk } from '#testing/releases.ts';
import { writeFiles } from '#testing/workspace.ts';

it('hosts a release once its tools are real, prints its address, and stops on a signal', async () => {
  const { file, root, server } = await exportedDesk(SHOP, obedient);
  const refused = await runCli(['host', file, ...server.flags], TOKENS);
  expect([refused.code, refused.stderr]).toEqual([
    2,
    expect.stringMatching(/^refund has no real implementation.*--tools/),
  ]);

  writeFiles(root, {
    'tools.mjs': `export const tools = { refund: () => 'Done' };
      export const hooks = { beforeTool: ({ tool }) => ({ refuse: tool + ' is closed.' }) };`,
  });
  const child = startCli(['host', file, '--json', '--tools', join(root, 'tools.mjs'), ...server.flags], TOKENS);
  onTestFinished(() => void child.kill());
  const { url } = JSON.parse(String(await once(child.stdout, 'data'))) as { url: string };
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  const client = new OpenAI({ baseURL: `${url}/v1`, apiKey: TOKENS.BUNDLE_STUDIO_HOST_TOKEN });
  const { choices } = await client.chat.completions.create({
    model: 'desk',
    messages: [{ role: 'user', content: 'refund' }],
  });
  expect(choices[0].message.content).toContain('refund is closed.');
  child.kill('SIGTERM');
  expect(await once(child, 'exit')).toEqual([0, null]);
});
