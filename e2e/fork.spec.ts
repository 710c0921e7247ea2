import { startScriptedServer } from '#testing/scripted-server.ts';
import { expect, test } from './support/fixture.ts';
import { DESK, deskScript, say } from './support/threads.ts';

test('forks and configs are compared from their first difference', async ({ studio }) => {
  const server = await startScriptedServer(deskScript);
  server.connect(studio.home);
  const page = await studio.open(DESK);
  const left = page.getByRole('region', { name: 'Left thread' });
  const right = page.getByRole('region', { name: 'Right thread' });
  const dialog = page.getByRole('dialog', { name: 'Fork the thread' });
  await studio.command('Test Desk');
  await say(page, 'What is the VAT rate?');
  await expect(page.getByRole('log')).toContainText('The rate is 19%.');

  await page.getByRole('treeitem', { name: /get_rate/ }).click();
  await page.getByRole('button', { name: 'Fork', exact: true }).click();
  await dialog.getByRole('textbox', { name: 'The tool’s result' }).fill('{"rate": "7%"}');
  await studio.review('fork-dialog');
  await dialog.getByRole('button', { name: 'Fork' }).click();
  await expect(right).toContainText('The rate is 7%.');
  await expect(left).toContainText('The rate is 19%.');
  await expect(page.getByText('get_rate gives them different results.')).toBeVisible();
  await studio.running.resize(1100, 700);
  await page.getByRole('radio', { name: 'Traces' }).click();
  await expect(right.getByRole('treeitem', { selected: true })).toContainText(/get_rate.*Edited/);
  await studio.review('compare-traces');

  await page.getByRole('button', { name: 'Back to the threads' }).click();
  await page.getByRole('button', { name: 'Edit and fork' }).click();
  await dialog.getByRole('textbox', { name: 'Message' }).fill('And the rate today?');
  await dialog.getByRole('checkbox', { name: 'Show it beside the original' }).uncheck();
  await dialog.getByRole('button', { name: 'Fork' }).click();
  await expect(page.getByRole('log')).toContainText(/^And the rate today\?.*The rate is 19%\./);

  await page.getByRole('button', { name: 'New thread' }).click();
  await page.getByRole('button', { name: 'Compare two configs' }).click();
  await page.getByRole('group', { name: 'Right config' }).getByRole('checkbox', { name: 'Tax rates' }).uncheck();
  await say(page, 'Which rate applies?');
  await expect(left).toContainText(/First difference.*get_rate.*The rate is 19%\./);
  await expect(right).toContainText(/Without Tax rates.*First difference.*From memory, 16%\./);
  await expect(page.getByText('The left one calls get_rate, the right one answers.')).toBeVisible();
  await studio.review('compare');
  await server.close();
});
