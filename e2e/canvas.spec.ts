import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';
import { card, carry, createObject, drag, selectCard } from './support/canvas.ts';
import { expect, test } from './support/fixture.ts';

test('an agent is composed from nothing, by dragging and by keyboard', async ({ studio }) => {
  const page = await studio.open();
  const inspector = page.getByRole('complementary', { name: 'Inspector' });
  const bundlesInFile = (id = 'helper') => studio.read(`agents/${id}.md`).match(/(?<=^ {2}- )\S+/gm);
  await studio.review('canvas-empty');

  await createObject(page, 'Agent', 'Helper');
  await inspector.getByLabel('System prompt').fill('You help. 你好');
  for (const name of ['Mail', 'Files', 'Tax']) await createObject(page, 'Bundle', name);
  await inspector.getByLabel('Owner').fill('Knowledge team');
  await inspector.getByRole('button', { name: 'Close the inspector' }).click();
  await expect(card(page, 'Bundle Tax')).toContainText('Knowledge team');

  await drag(card(page, 'Bundle Mail'), card(page, 'Agent Helper'));
  await expect(page.getByLabel('Helper uses Mail')).toBeAttached();
  expect(existsSync(join(studio.root, 'layout.json'))).toBe(false);
  await drag(card(page, 'Bundle Files').locator('.card-port'), card(page, 'Agent Helper'));
  await expect(page.getByLabel('Helper uses Files')).toBeAttached();

  await card(page, 'Agent Helper').press('Enter');
  await expect(inspector).toBeVisible();
  await page.keyboard.press('c');
  await expect(page.getByRole('option', { name: 'Tax' })).toBeVisible();
  await page.keyboard.press('Enter');
  await expect.poll(bundlesInFile).toEqual(['mail', 'files', 'tax']);

  const row = (name: string) => inspector.getByRole('list', { name: 'Bundles in order' }).getByRole('button', { name });
  await row('Tax').press('Alt+ArrowUp');
  await expect.poll(bundlesInFile).toEqual(['mail', 'tax', 'files']);
  await row('Files').dragTo(row('Mail'));
  await expect.poll(bundlesInFile).toEqual(['files', 'mail', 'tax']);

  await selectCard(page, 'Bundle Tax');
  await page.keyboard.press('F2');
  await page.getByRole('dialog').getByLabel('Name').fill('Tax rates');
  await studio.review('canvas-rename');
  await page.keyboard.press('Enter');
  await expect(inspector).toContainText('Bundle · tax-rates');
  expect(bundlesInFile()).toEqual(['files', 'mail', 'tax-rates']);

  await studio.command('Delete Tax rates');
  await expect.poll(bundlesInFile).toEqual(['files', 'mail']);
  await page
    .getByRole('listitem')
    .filter({ hasText: 'Deleted Tax rates' })
    .getByRole('button', { name: 'Undo' })
    .click();
  await expect(card(page, 'Bundle Tax rates')).toContainText('Knowledge team');
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  await expect(card(page, 'Bundle Tax rates')).toBeHidden();

  await selectCard(page, 'Agent Helper');
  await page.keyboard.press('ControlOrMeta+D');
  await expect(card(page, 'Agent Helper copy')).toBeVisible();
  expect(bundlesInFile('helper-copy')).toEqual(['files', 'mail']);
  expect(studio.read('agents/helper-copy.md')).toContain('You help. 你好');

  await page.keyboard.press('Escape');
  await drag(card(page, 'Bundle Mail'), { x: -20, y: -120 });
  await expect.poll(() => existsSync(join(studio.root, 'layout.json'))).toBe(true);
  expect(Object.keys(JSON.parse(studio.read('layout.json')))).toEqual(['bundle:mail']);
  await page.getByRole('button', { name: 'Lay out automatically' }).click();
  await expect.poll(() => existsSync(join(studio.root, 'layout.json'))).toBe(false);
});

test('the inspector shows conflicts before and after connecting, and its last edit survives quitting at once', async ({
  studio,
}) => {
  const page = await studio.open({
    ...agentFiles('helper', { name: 'Helper', bundles: ['tax'] }),
    ...bundleFiles('tax', {
      name: 'Tax',
      instructions: 'Always cite sources.',
      parameters: { country: { type: 'choice', options: ['DE', 'UK'], default: 'DE' } },
    }),
    ...bundleFiles('brief', { name: 'Brief', instructions: 'Never cite sources.' }),
  });
  const inspector = page.getByRole('complementary', { name: 'Inspector' });
  const helper = card(page, 'Agent Helper');
  await expect(helper).toContainText(/\d+ tokens of context/);

  await carry(card(page, 'Bundle Brief'), helper);
  await expect(helper.getByRole('status')).toHaveText('Drop to add the bundle1 conflict');
  await page.mouse.up();
  await expect(page.getByLabel('Helper uses Brief')).toBeAttached();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(page.getByLabel('Helper uses Brief')).not.toBeAttached();

  await page.getByRole('searchbox', { name: 'Find on the canvas' }).fill('never cite');
  await expect(page.locator('.card-dimmed').getByRole('heading')).toHaveText(['Helper', 'Tax']);
  await selectCard(page, 'Agent Helper');
  await expect(page.locator('.card-dimmed').getByRole('heading')).toHaveText(['Brief']);

  await inspector.getByRole('button', { name: 'Add bundle' }).click();
  await expect(page.getByRole('option', { name: 'Brief' })).toContainText('1 conflict');
  await studio.review('canvas-connect');
  await page.getByRole('option', { name: 'Brief' }).click();
  await expect(helper).toContainText('1 conflict');
  await expect(card(page, 'Bundle Tax').getByLabel('1 conflict')).toBeVisible();
  await expect(page.locator('.react-flow__edgelabel-renderer').getByLabel('1 conflict')).toHaveCount(2);

  await inspector.getByRole('list', { name: 'Bundles in order' }).getByRole('button', { name: 'Tax' }).click();
  await inspector.getByLabel('country').selectOption('UK');
  await inspector.getByLabel('Load on demand').check();
  await expect
    .poll(() => studio.read('agents/helper.md'))
    .toContain('- use: tax\n    load: on-demand\n    with:\n      country: UK\n');
  await studio.review('canvas-inspector');

  const saved = studio.read('agents/helper.md');
  await selectCard(page, 'Bundle Brief');
  await page.keyboard.press('o');
  await expect(helper).toContainText('1 bundle off');
  expect(studio.read('agents/helper.md')).toBe(saved);

  await selectCard(page, 'Agent Helper');
  await inspector.getByLabel('Reasoning').selectOption('high');
  await inspector.getByLabel('System prompt').fill('Typed last');
  // A browser asks before closing a tab with unsaved edits, where the desktop app waits for the save.
  if (studio.host === 'browser') await expect(page.getByLabel('Save status')).toHaveText('Saved');
  await studio.close();
  expect(studio.read('agents/helper.md')).toMatch(/reasoning: high\n[^]*---\nTyped last\n$/);
});

test('cards show a shared tool name and a missing bundle, and a broken file is mended in place', async ({ studio }) => {
  const tools = [{ name: 'search', kind: 'canned', description: 'Searches.' }];
  const page = await studio.open({
    ...agentFiles('helper', { name: 'Helper', bundles: ['mail', 'tax', 'gone'] }),
    ...bundleFiles('mail', { name: 'Mail', tools }),
    ...bundleFiles('tax', { name: 'Tax', tools }),
  });
  for (const name of ['Agent Helper', 'Bundle Mail', 'Bundle Tax']) {
    await expect(card(page, name).getByTitle(/Two tools are named search/)).toBeVisible();
  }
  await expect(card(page, 'Agent Helper')).toContainText('agents/helper.md:7The bundle “gone” is missing');
  studio.write({
    'bundles/tax/bundle.yaml': 'name: Tax\n<<<<<<< HEAD\nowner: Us\n=======\nowner: Them\n>>>>>>> main\n',
  });
  await expect(card(page, 'Bundle tax')).toContainText('merge markers');
  await expect(card(page, 'Bundle Mail')).toBeVisible();
  await studio.review('canvas-broken');

  await card(page, 'Bundle tax').getByRole('button', { name: 'bundles/tax/bundle.yaml:2' }).click();
  const dialog = page.getByRole('dialog', { name: 'Mend bundles/tax/bundle.yaml' });
  await expect(dialog.getByRole('textbox')).toBeFocused();
  await studio.review('canvas-mend');
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.insertText('name: Mended');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(card(page, 'Bundle Mended')).toBeVisible();
});
