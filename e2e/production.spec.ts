import { startScriptedServer } from '#testing/scripted-server.ts';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';
import { expect, test } from './support/fixture.ts';
import { say } from './support/threads.ts';

const WORKSPACE = {
  ...agentFiles('desk', { name: 'Desk', bundles: ['orders'] }),
  ...bundleFiles('orders', {
    name: 'Orders',
    tools: [
      { kind: 'table', name: 'orders', file: 'orders.csv' },
      { kind: 'canned', name: 'refund', effect: 'external' },
    ],
    cases: [{ id: 'mine', input: 'What did I order?', expect: [{ contains: 'lamp' }, { not_contains: 'sofa' }] }],
  }),
  'bundles/orders/orders.csv': 'Customer,Item\nC-1,lamp\nC-2,sofa\n',
};

test(
  'a table is bound to the customer, tested as one, released and shown how to call',
  { tag: '@electron' },
  async ({ studio }) => {
    test.slow();
    const server = await startScriptedServer(
      ({ toolResults: [rows] }) => rows?.text ?? { calls: [{ name: 'orders' }] },
    );
    server.connect(studio.home);
    const page = await studio.open(WORKSPACE);
    await studio.running.resize(1100, 700);
    await studio.command('Orders');
    await page.getByRole('tab', { name: 'Tools' }).click();
    await expect(page.getByRole('region', { name: 'First rows' })).toContainText('sofa');
    await page.getByRole('button', { name: 'Add bound column' }).click();
    await expect.poll(() => studio.read('bundles/orders/bundle.yaml')).toMatch(/bind:\s+Customer: customer/);
    await studio.review('context-binding');
    await page.getByRole('button', { name: 'Try' }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByRole('textbox', { name: 'customer' }).fill('C-2');
    await dialog.getByRole('button', { name: 'Run' }).click();
    await expect(dialog.getByRole('region', { name: 'Result' })).toContainText('sofa');
    await expect(dialog).not.toContainText('lamp');
    await studio.review('context-try');
    await page.keyboard.press('Escape');

    await page.getByRole('tab', { name: 'Cases' }).click();
    await page.getByRole('textbox', { name: 'customer' }).fill('C-1');
    await expect.poll(() => studio.read('bundles/orders/evals.yaml')).toMatch(/context:\s+customer: C-1/);
    await studio.review('context-case');

    await studio.command('Test Desk');
    await page.getByRole('textbox', { name: 'customer' }).fill('C-2');
    await studio.review('context-thread');
    await say(page, 'What did I order?');
    await expect(page.getByRole('log', { name: 'Conversation' })).toContainText('sofa');
    await expect(page.getByText('customer: C-2')).toBeVisible();

    for (const command of ['eval', 'release']) expect(await studio.cli(command, 'desk')).toMatchObject({ code: 0 });
    await page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name: 'Evals' }).click();
    await page.getByRole('tab', { name: 'Releases' }).click();
    const panel = page.getByRole('tabpanel', { name: 'curl' });
    await expect(panel).toContainText('bundle-studio host releases/desk/1.json --port 8080 --tools tools.mjs');
    await expect(panel).toContainText('Bundle-Studio-Context: {"customer"');
    await panel.scrollIntoViewIfNeeded();
    await studio.review('how-to-call');
    await server.close();
  },
);
