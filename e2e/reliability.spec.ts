import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { startScriptedServer } from '#testing/scripted-server.ts';
import { agentFiles, bundleFiles, writeWorkspace } from '#testing/workspace.ts';
import { killRound } from './kills/round.ts';
import { card } from './support/canvas.ts';
import { typeAtEnd } from './support/editor.ts';
import { apiOfServer, enginePid } from './support/engine-client.ts';
import { expect, test } from './support/fixture.ts';
import { say } from './support/threads.ts';

const cases = Array.from({ length: 20 }, (_, n) => ({
  id: `c${n}`,
  input: `Case ${n}`,
  expect: [{ contains: 'Hello' }],
}));
const FILES = {
  ...agentFiles('helper', { name: 'Helper', bundles: ['manners'] }),
  ...bundleFiles('manners', { name: 'Manners', instructions: 'Be kind.', cases }),
};
const INSTRUCTIONS = 'bundles/manners/instructions.md';

// `npm run test:kills` runs a hundred of these.
for (const [tag, victim, seed] of [
  ['@electron', 'app', 4],
  ['@browser', 'CLI server', 2],
  ['@browser', 'CLI commands', 3],
] as const) {
  test(`killing the ${victim} loses nothing`, { tag }, async ({ studio }) => {
    test.info().annotations.push({ type: 'kill', description: await killRound(studio, victim, seed) });
  });
}

test('the window recovers when the engine dies', { tag: '@electron' }, async ({ studio }) => {
  const replies = [{ text: 'Once upon a time', hang: true }];
  const server = await startScriptedServer(() => replies.shift() ?? 'The end.');
  server.connect(studio.home);
  const page = await studio.open(FILES);
  const { electron } = studio.running;
  const killEngine = async () => process.kill(await enginePid(electron), 'SIGKILL');

  await studio.command('Test Helper');
  await say(page, 'Tell a story');
  const chat = page.getByRole('log', { name: 'Conversation' });
  await expect(chat).toContainText('Once upon a time');
  const box = page.getByRole('textbox', { name: 'Message', exact: true });
  await box.fill('And then');
  await killEngine();
  await page.keyboard.type(' what?');
  await page.getByRole('button', { name: 'Continue' }).click();
  await expect(chat).toContainText('The end.');
  await expect(box).toHaveValue('And then what?');

  await studio.command('Manners');
  await typeAtEnd(page, ' Be brief.');
  await killEngine();
  await page.keyboard.type(' Be clear.');
  await expect.poll(() => studio.read(INSTRUCTIONS)).toBe('Be kind. Be brief. Be clear.');
  await expect(page.getByRole('status', { name: 'Save status' })).toHaveText('Saved');
  await server.close();
});

test('a damaged history is explained and set aside, and the app shares a workspace with the CLI @electron', async ({
  studio,
}) => {
  const server = await startScriptedServer(() => 'Hello.');
  server.connect(studio.home);
  const page = await studio.open({ ...FILES, '.studio/history.db': 'Not a database. '.repeat(50) });
  await expect(page.getByRole('status').filter({ hasText: 'The history is damaged' })).toBeVisible();
  await studio.review('damaged-history');
  expect(await studio.cli('run', 'helper', 'Hi')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('The history is damaged'),
  });
  await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Start a new history' }).click()]);

  await studio.command('Manners');
  const commands = Promise.all([
    studio.cli('eval', 'helper', '--plan', 'baseline', '--json'),
    studio.cli('run', 'helper', 'From the terminal'),
  ]);
  await typeAtEnd(page, ' Be brief.');
  const [evaluated, ran] = await commands;
  expect(JSON.parse(evaluated.stdout)).toMatchObject({ suites: [{ score: 1, errors: 0 }] });
  expect(ran).toMatchObject({ code: 0, stdout: 'Hello.\n' });
  await expect.poll(() => studio.read(INSTRUCTIONS)).toBe('Be kind. Be brief.');
  await studio.command('Threads');
  await expect(page.getByText('From the terminal').first()).toBeVisible();
  await server.close();
});

// Windows refuses to delete a folder while its database is open.
if (process.platform !== 'win32') {
  test('a deleted workspace is reported, and an edit waits until the folder is back @electron', async ({ studio }) => {
    const page = await studio.open(FILES);
    await studio.command('Manners');
    await expect.poll(() => existsSync(join(studio.root, '.studio', 'history.db'))).toBe(true);
    await typeAtEnd(page, '');
    rmSync(studio.root, { recursive: true, maxRetries: 3 });
    await expect(page.getByRole('alert').filter({ hasText: 'moved or deleted' }).first()).toBeVisible();
    await page.keyboard.type(' Be brief.');
    await page.getByRole('button', { name: 'Not saved' }).click();
    expect(await studio.cli('run', 'helper', 'Hi')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('moved or deleted'),
    });
    expect(existsSync(studio.root)).toBe(false);

    writeWorkspace(studio.root, FILES);
    const banner = page.getByRole('status').filter({ hasText: 'The history was removed' });
    await Promise.all([page.waitForEvent('load'), banner.getByRole('button', { name: 'Reopen' }).click()]);
    expect(studio.read(INSTRUCTIONS)).toBe('Be kind. Be brief.');
    await expect.poll(() => existsSync(join(studio.root, '.studio', 'history.db'))).toBe(true);
  });
}

test('a tab follows when another tab opens another workspace', { tag: '@browser' }, async ({ studio }) => {
  const page = await studio.open(FILES);
  const other = join(studio.home, 'other');
  writeWorkspace(other, agentFiles('guest', { name: 'Guest' }));
  await expect(card(page, 'Agent Helper')).toBeVisible();
  const token = await page.evaluate(() => localStorage.getItem('token'));
  await apiOfServer(`${page.url()}?token=${token}`).app.open({ path: other });
  await expect(card(page, 'Agent Guest')).toBeVisible();
});
