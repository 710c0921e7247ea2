import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { agentFiles, writeFiles } from '#testing/workspace.ts';
import { card, createObject } from './support/canvas.ts';
import { expect, test } from './support/fixture.ts';

test('workspaces are created, opened and reopened, and one of a newer format is left alone', async ({ studio }) => {
  const [fresh, newer] = [join(studio.home, 'Sales team'), join(studio.home, 'Newer')];
  writeFiles(newer, { 'studio.yaml': 'format: 2\n' });
  let page = await studio.open(agentFiles('helper', { name: 'Helper' }));
  const choose = async (item: string | RegExp) => {
    await page.getByRole('button', { name: /^Workspace: / }).click();
    await page.getByRole('menuitem', { name: item }).click();
  };
  const openFolder = async (path: string) => {
    await studio.running.electron?.evaluate(({ dialog }, chosen) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
    }, path);
    await choose('Open workspace');
    if (studio.host === 'electron') return;
    await page.getByLabel('Folder').fill(path);
    await page.keyboard.press('Enter');
  };

  await choose('New workspace');
  await page.getByLabel('Folder').fill(studio.root);
  await page.getByRole('radio', { name: 'Empty' }).click();
  await page.getByRole('button', { name: 'Create' }).click();
  await expect(page.getByRole('dialog')).toContainText('already holds studio.yaml');
  await studio.review('workspace-new');
  await page.getByLabel('Folder').fill(fresh);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Workspace: Sales team' })).toBeVisible();
  await createObject(page, 'Agent', 'Seller');
  expect(readdirSync(join(fresh, 'agents'))).toEqual(['seller.md']);

  await openFolder(studio.root);
  await expect(card(page, 'Agent Helper')).toBeVisible();
  await choose(/^Sales team/);
  await expect(card(page, 'Agent Seller')).toBeVisible();

  await openFolder(newer);
  await expect(page.getByText('is of format 2, from a newer Bundle Studio')).toBeVisible();
  expect(readdirSync(newer)).toEqual(['studio.yaml']);

  await studio.close();
  page = await studio.start(null);
  await expect(card(page, 'Agent Seller')).toBeVisible();

  writeFiles(fresh, { 'studio.yaml': 'format: 2\n' });
  await page.reload();
  await expect(page.getByRole('heading', { name: 'This workspace cannot be opened' })).toBeVisible();
  await studio.review('workspace-refused');
  await page.getByRole('list', { name: 'Recent workspaces' }).getByRole('button', { name: studio.root }).click();
  await expect(card(page, 'Agent Helper')).toBeVisible();
});
