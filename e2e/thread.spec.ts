import { readFileSync } from 'node:fs';
import { defined } from '#testing/defined.ts';
import { storeThreads, THREADS } from '#testing/long-threads.ts';
import { type ScriptedServer, startScriptedServer } from '#testing/scripted-server.ts';
import { expect, test } from './support/fixture.ts';
import { DESK, deskScript, say } from './support/threads.ts';

let server: ScriptedServer;
test.beforeEach(async ({ studio }) => {
  server = await startScriptedServer(deskScript);
  server.connect(studio.home);
});
test.afterEach(() => server.close());

test('a trace explains a run, step by step', async ({ studio }) => {
  const page = await studio.open(DESK);
  await studio.command('Test Desk');
  const box = page.getByRole('textbox', { name: 'Message', exact: true });
  await box.fill('合同');
  await box.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await expect(box).toHaveValue('合同');
  expect(server.requests).toEqual([]);

  await say(page, 'Correct the VAT on the invoice');
  const chat = page.getByRole('log', { name: 'Conversation' });
  await expect(chat).toContainText('The invoice now says 19%.');
  await expect(chat.locator('img, b')).toHaveCount(0);
  const tree = page.getByRole('tree', { name: 'Steps' });
  const steps = tree.getByRole('treeitem');
  const details = page.getByRole('group', { name: 'Details' });
  await expect(details).toContainText('Model calls6');

  await chat
    .getByRole('button', { name: /edit_file/ })
    .last()
    .click();
  await expect(details.locator('.monaco-diff-editor')).toContainText('VAT: 19%');
  await tree.press('ArrowUp');
  await expect(details).toContainText(/Cache hits51%.*Tax rates/);
  await details.getByRole('tab', { name: 'Request' }).click();
  await expect(details).toContainText('Never quote one from memory.');
  await details.getByRole('tab', { name: 'Changes' }).click();
  await expect(details).toContainText('4 messages added');
  await expect(details).toContainText('read_file {"path":"invoice.md"}');
  await page.getByRole('button', { name: 'Widen the trace' }).click();
  await studio.review('trace-wide');
  await studio.running.resize(1100, 700);
  await page.waitForFunction(() => innerWidth === 1100);
  await expect.poll(() => details.getByRole('tablist').evaluate((tabs) => tabs.scrollWidth - tabs.clientWidth)).toBe(0);
  await studio.review('trace-wide-small');
  await studio.running.resize(1440, 900);
  await details.getByRole('tab', { name: 'Request' }).click();
  await details.getByRole('switch', { name: 'JSON' }).click();
  const sent = server.requests.at(-2)?.body;
  await expect.poll(async () => JSON.parse(await details.locator('pre').innerText())).toEqual(sent);
  await details.getByRole('switch', { name: 'JSON' }).click();
  await tree.press('w');

  await page.getByRole('combobox', { name: 'Kind of step' }).selectOption('Guard refusals');
  await expect(steps).toHaveText([/edit_file.*Refused/]);
  await tree.press('Home');
  await expect(details).toContainText('the file was not read first');
  await tree.press('Escape');
  await page.getByRole('combobox', { name: 'Bundle', exact: true }).selectOption('Tax rates');
  await expect(steps).toHaveText([/get_rate/, /checker/, /get_rate/]);
  await steps.nth(1).click();
  await tree.press('ArrowLeft');
  await expect(steps).toHaveCount(2);
  await tree.press('Escape');
  await page.getByRole('searchbox', { name: 'Filter' }).fill('invoice 00417');
  await expect(steps).toHaveText([/read_file/, /edit_file/]);
  await tree.press('Escape');
  const { x, y, width } = defined(await page.getByRole('img', { name: 'Overview of the run' }).boundingBox());
  await page.mouse.move(x + width * 0.95, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + width + 5, y + 10);
  await page.mouse.up();
  await expect(steps.last()).toContainText('Answer');
  await expect(tree).not.toContainText('Refused');
  await tree.press('Escape');
  await tree.press('+');
  await expect(page.getByRole('button', { name: 'Zoom out' })).toBeEnabled();
  await tree.press('Escape');
  await studio.running.resize(1100, 700);
  await chat
    .getByRole('button', { name: /edit_file/ })
    .last()
    .click();
  await expect(details.locator('.monaco-diff-editor')).toContainText('VAT: 19%');
  await studio.review('thread-small');

  await page.getByRole('tab', { name: 'Files' }).click();
  await page.locator('.monaco-editor').getByText('Net:').click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText('Paid.');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByRole('list', { name: 'Files' })).toContainText('By you');
  const saved = await studio.download(() => page.getByRole('button', { name: 'Download invoice.md' }).click());
  expect(readFileSync(saved, 'utf8')).toMatch(/VAT: 19%\nPaid\.$/);
  expect(studio.read('bundles/files/files/invoice.md')).toContain('VAT: 16%');
});

test('a run that waits for approval survives a restart', async ({ studio }) => {
  let page = await studio.open(DESK);
  await studio.command('Test Desk');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'terms.txt', mimeType: 'text/plain', buffer: Buffer.from('Net 30') });
  await say(page, 'Mail the invoice');
  await expect(page.getByRole('group', { name: 'Question' })).toContainText('Who should get it?');
  await page.getByRole('button', { name: 'Billing', exact: true }).click();
  await expect(page.getByRole('group', { name: 'Approval' })).toContainText('billing@example.com');

  page = await studio.restart();
  await studio.command('Mail the invoice');
  const chat = page.getByRole('log', { name: 'Conversation' });
  await expect(chat).toContainText('terms.txt');
  await studio.review('thread-approval');
  await page.getByRole('button', { name: 'Approve' }).click();
  await expect(chat).toContainText('Sent to billing.');
  await page.getByRole('treeitem', { name: /New prefix/ }).click();
  await expect(page.getByRole('group', { name: 'Details' })).toContainText('The list of tools changed');

  await say(page, 'Hurry');
  await expect(chat).toContainText(/rate limit\. Trying again in \d+ s/);
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(page.getByRole('button', { name: 'Continue' })).toBeVisible();

  await say(page, 'Ramble on');
  await expect(chat).toContainText('Once upon a time');
  await say(page, 'What is the rate?');
  await expect(chat).toContainText('Taken at the next step');
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(chat).toContainText('Cut off');
  await page.getByRole('button', { name: 'Continue' }).click();
  await expect(chat).toContainText('The rate is 19%.');

  const list = page.getByRole('complementary', { name: 'Threads' });
  await studio.command('Rename thread');
  await page.getByRole('textbox', { name: 'Title' }).fill('Billing');
  await page.keyboard.press('Enter');
  await studio.command('Pin thread');
  await expect(list.getByRole('img', { name: 'Pinned' })).toBeVisible();
  await studio.command('Delete thread');
  await expect(list).toContainText('No threads yet.');
  await page.getByRole('button', { name: 'Undo', exact: true }).last().click();
  await list.getByRole('searchbox').fill('ramble');
  await expect(list.getByRole('listitem')).toHaveText([/^Billing/]);
});

test('a huge trace is windowed, and a huge result has a bounded preview and a whole download', async ({ studio }) => {
  await storeThreads(studio.root, studio.home);
  const page = await studio.open();
  const tree = page.getByRole('tree', { name: 'Steps' });
  const details = page.getByRole('group', { name: 'Details' });
  await studio.command(THREADS.long);
  await expect(details).toContainText('Model calls2,000');
  await expect(tree.getByRole('treeitem').last()).toBeInViewport();
  await tree.press('Home');
  await expect(tree.getByRole('treeitem', { selected: true })).toContainText('What are the rates?');
  expect(await tree.getByRole('treeitem').count()).toBeLessThan(40);

  await studio.command(THREADS.hugeResult);
  await page.getByRole('log').getByRole('button', { name: 'ledger' }).click();
  await details.getByRole('button', { name: 'Next page' }).click();
  await expect(details).toContainText('16 kB to 32 kB of 20.2 MB');
  expect((await details.innerText()).length).toBeLessThan(40_000);
  const saved = await studio.download(() => details.getByRole('button', { name: /^Download ledger/ }).click());
  const whole = readFileSync(saved, 'utf8');
  expect(whole.length).toBeGreaterThan(20_000_000);
  expect(JSON.parse(whole).payload.at(-1)).toMatchObject({ id: '00417' });

  await details.getByRole('button', { name: 'Tax rates' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Tax rates');
});
