import { readFileSync } from 'node:fs';
import { startScriptedServer } from '#testing/scripted-server.ts';
import { MARKUP, researcher, startMemo } from './support/demo.ts';
import { expect, test } from './support/fixture.ts';

test('a demo goes from a task card to an opened citation, and replays with no model', async ({ studio }) => {
  const server = await startScriptedServer(researcher);
  server.connect(studio.home);
  const page = await studio.open('starter');
  const conversation = page.getByRole('log', { name: 'Conversation' });
  const document = page.getByRole('complementary', { name: 'Document' });
  try {
    await studio.command('Deep Research');
    await page.getByRole('banner').getByRole('button', { name: 'Present' }).click();
    await expect(page.getByRole('region', { name: 'Due diligence' })).toContainText('Background on a company');
    await expect(page.getByRole('navigation', { name: 'Screens' })).toBeHidden();
    await expect(page.getByRole('button', { name: 'Leave full screen' })).toBeVisible();

    await startMemo(page);
    await expect(conversation).toContainText('Checking the scope with you');
    await studio.review('present-question');
    await page.getByPlaceholder('Answer the question').fill('No fixed term');
    await page.keyboard.press('Enter');
    await page.getByText('Finished in 5 steps').click();
    await expect(page.getByRole('list', { name: 'Steps' })).toContainText('Searching Estmark legal guidance');
    await page.getByText('Finished in 5 steps').click();
    await expect(conversation).not.toContainText(/PRIVATE|src-|search_guidance|\{"/);
    await expect(conversation.getByRole('button', { name: 'Source 3: unverified' })).toBeVisible();

    await expect(document).toContainText('notice was already given by telephone');
    await studio.review('present-answer');
    await document.getByRole('switch', { name: 'Changes' }).click();
    await expect(document.locator('ins').last()).toContainText('telephone');
    await document.getByRole('radio', { name: 'Version 1' }).click();
    await expect(document).toContainText('Whether the agreement has a fixed term');

    await page.getByRole('button', { name: 'Download table' }).click();
    const table = await studio.download(() => page.getByRole('menuitem', { name: 'CSV' }).click());
    expect(readFileSync(table, 'utf8')).toContain('Haldon Logistics,35 days,No\r\n');

    await conversation.getByRole('button', { name: 'Source 1: Estmark: Commercial contracts' }).click();
    const source = page.getByRole('complementary', { name: 'Source' });
    await expect(source.locator('mark')).toContainText('no fixed term is 75 days');
    await expect(source).toContainText('Interest on late payment');
    await expect(source).not.toContainText('bundles/');
    await studio.review('present-source');

    const message = page.getByRole('textbox', { name: 'Message' });
    await message.fill('markup 你好');
    await message.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
    await message.fill('markup 你好吗');
    await message.press('Enter');
    await expect(conversation).toContainText(MARKUP);
    await expect(conversation.locator('img, b')).toHaveCount(0);
    expect([...new Set(server.requests.map(({ user }) => user))].slice(1)).toEqual(['markup 你好吗']);
  } finally {
    await server.close();
  }

  await page.getByRole('button', { name: 'Recordings' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Write a memo' }).click();
  await expect(page.getByText('Recording, not live')).toBeVisible();
  await page.getByRole('slider', { name: 'Position' }).fill('1');
  await page.getByRole('button', { name: 'Step back' }).click();
  await expect(conversation).not.toContainText('Checking the scope');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await expect(conversation).toContainText('Does the agreement have a fixed term?');
  await page.getByRole('slider', { name: 'Position' }).fill('11');
  await expect(conversation).not.toContainText('75 days');
  await studio.review('present-replay');
  await page.getByRole('combobox', { name: 'Pace' }).selectOption('4×');
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Play again' })).toBeVisible();
  await expect(conversation).toContainText('Finished in 5 steps');

  await page.getByRole('button', { name: 'End the presentation' }).click();
  await expect(page.getByRole('navigation', { name: 'Screens' })).toBeVisible();
});

test('a card written in a form is presented on Dry run, and its mail waits for approval', async ({ studio }) => {
  const page = await studio.open('starter');
  await studio.command('Assistant');
  await page.getByRole('tab', { name: 'Task cards' }).click();
  await page.getByRole('button', { name: 'Add card' }).click();
  await expect(page.getByLabel('Title')).toBeFocused();
  await page.keyboard.type('Thank a supplier');
  await expect(page.getByLabel('Title')).toHaveValue('Thank a supplier');
  await page.getByLabel('Topic').fill('Contracts');
  await page.getByLabel('What it produces').fill('A short email');
  await page.getByLabel('Message').fill('Send an email saying "Thank you" to');
  await page.getByLabel('New input').fill('Supplier');
  await page.getByRole('button', { name: 'Add input' }).click();
  await page.getByLabel('Choices').fill('accounts@halden.example\noffice@haldon.example');
  await expect.poll(() => studio.read('agents/assistant.md')).toContain('office@haldon.example');
  await studio.review('task-cards');

  await page.getByRole('tabpanel').getByRole('button', { name: 'Present' }).click();
  await expect(page.getByText('Dry run: a stand-in')).toBeVisible();
  await studio.review('present-tasks');
  await page.getByRole('region', { name: 'Contracts' }).getByRole('button', { name: 'Thank a supplier' }).click();
  await page.getByRole('combobox', { name: 'Supplier' }).selectOption('office@haldon.example');
  await page.getByRole('button', { name: 'Start' }).click();

  const approval = page.getByRole('region', { name: 'Needs your approval' });
  await expect(approval).toContainText('Sending an email to office@haldon.example');
  await studio.review('present-approval');
  await approval.getByRole('button', { name: 'Approve' }).click();
  await expect(approval).toContainText('Simulated, so nothing left the studio');
  await expect(page.getByRole('log')).toContainText('OUT-7731');
  await expect(page.getByText('Dry run: a stand-in')).toBeVisible();
});
