import { startScriptedServer } from '#testing/scripted-server.ts';
import { agentFiles } from '#testing/workspace.ts';
import { card } from './support/canvas.ts';
import { expect, test } from './support/fixture.ts';
import { GUILTY, HARMED_BUNDLES, harmedModel } from './support/harm.ts';
import { activate, command, press, tabTo } from './support/keyboard.ts';
import { DESK, deskScript } from './support/threads.ts';

// Nothing here clicks or calls focus(): only keys move the focus.
const ONE_HOST = { tag: '@electron' };

test('keys alone lead from a blocked card to a fix and a release', ONE_HOST, async ({ studio }) => {
  const server = await startScriptedServer(harmedModel);
  server.connect(studio.home);
  const page = await studio.open({ ...HARMED_BUNDLES, ...agentFiles('helper', { name: 'Helper', bundles: ['tax'] }) });
  const button = (name) => page.getByRole('button', { name, exact: true });
  const [agent, inspector] = [card(page, 'Agent Helper'), page.getByRole('complementary', { name: 'Inspector' })];
  const verdict = page.getByRole('region', { name: 'Verdict' });

  await activate(agent);
  await expect(inspector.getByLabel('System prompt')).toBeVisible();
  await press(page, 'Enter');
  await expect(inspector.locator(':focus')).toBeVisible();
  await tabTo(inspector.getByLabel('System prompt'));
  await page.keyboard.type('You help.');
  await press(page, 'Escape');
  await expect(agent).toBeFocused();
  await expect.poll(() => studio.read('agents/helper.md')).toContain('You help.');

  await press(page, 'Enter');
  await expect(inspector).toBeVisible();
  await press(page, 'c');
  await expect(page.getByRole('option', { name: 'Web search' })).toBeVisible();
  await press(page, 'Enter');
  await expect(page.getByLabel('Helper uses Web search')).toBeAttached();
  await expect(agent).toBeFocused();
  await press(page, 'r');
  await activate(button('Start'));
  await expect(verdict).toContainText('Blocked');

  await activate(page.getByRole('table').getByRole('button', { name: /−100/ }).first(), 30);
  const cases = page.getByRole('group', { name: 'Cases' }).getByRole('button');
  await tabTo(cases.first());
  await press(page, 'End', 'ArrowUp');
  await expect(cases.nth(8)).toBeFocused();
  await expect(cases.nth(8)).toHaveAttribute('aria-current');
  await press(page, 'Tab');
  await expect(cases.last()).not.toBeFocused();

  await activate(button('Find the cause'));
  await activate(button('Start'));
  await expect(page.getByRole('region', { name: 'Culprit' })).toContainText(GUILTY);
  await activate(button('Search for a fix…'));
  await activate(button('Start'));
  await activate(button('Apply this fix'));
  await activate(button('Rerun the eval'), 6);
  await activate(button('Start'));
  await expect(verdict).toContainText('Passed');
  await activate(verdict.getByRole('button', { name: 'Release' }));
  await activate(button('Release…'));
  await activate(button('Recheck and release'));
  await expect(page.getByRole('heading', { name: 'The latest run is release 1' })).toBeVisible();
  await server.close();
});

test('a question and an approval hand the focus back to the message', ONE_HOST, async ({ studio }) => {
  const server = await startScriptedServer(deskScript);
  server.connect(studio.home);
  const page = await studio.open(DESK);
  const message = page.getByRole('textbox', { name: 'Message', exact: true });
  await command(page, 'Test Desk');
  await expect(message).toBeFocused();
  await page.keyboard.type('Mail the invoice\n');
  await activate(page.getByRole('button', { name: 'Billing', exact: true }), 8);
  await expect(page.getByRole('group', { name: 'Approval' })).toBeVisible();
  await expect(message).toBeFocused();
  await activate(page.getByRole('button', { name: 'Approve' }), 8);
  await expect(page.getByRole('log', { name: 'Conversation' })).toContainText('Sent to billing.');
  await expect(message).toBeFocused();

  await page.keyboard.type('Ramble on\n');
  await activate(page.getByRole('button', { name: 'Stop' }), 4);
  await expect(message).toBeFocused();
  await server.close();
});

test('forms keep the focus as their rows are added, moved and removed', ONE_HOST, async ({ studio }) => {
  const tasks = ['First', 'Second'].map((title) => ({ title, message: 'Go' }));
  const page = await studio.open({ ...HARMED_BUNDLES, ...agentFiles('helper', { name: 'Helper', tasks }) });
  const openTab = async (name, steps) => {
    await tabTo(page.getByRole('tab', { selected: true }).first());
    for (let step = 0; step < steps; step++) await page.keyboard.press('ArrowRight', { delay: 30 });
    await expect(page.getByRole('tab', { name })).toHaveAttribute('aria-selected', 'true');
  };

  await command(page, 'Tax rates');
  await openTab('Tools', 1);
  await activate(page.getByRole('button', { name: 'Add reply' }), 30);
  const reply = (number) => page.getByRole('group', { name: `Reply ${number}` });
  await expect(reply(1).locator(':focus')).toBeVisible();
  await activate(page.getByRole('button', { name: 'Move reply 2 up' }));
  await expect(page.getByRole('button', { name: 'Move reply 1 up' })).toBeFocused();
  await press(page, 'Enter');
  await expect(reply(1).getByRole('textbox').last()).toHaveValue('The rate is 19%.');

  await command(page, 'Helper');
  await openTab('Task cards', 2);
  const task = (name) => page.getByRole('group', { name });
  await activate(task('First').getByRole('button', { name: 'Move down' }));
  await expect.poll(() => studio.read('agents/helper.md')).toMatch(/Second[^]*First/);
  await expect(task('First').getByRole('button', { name: 'Move down' })).toBeFocused();
  await activate(task('First').getByRole('button', { name: 'Delete card' }), 1);
  await expect(task('Second').locator(':focus')).toBeVisible();
});
