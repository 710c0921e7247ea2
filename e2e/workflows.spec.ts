import { agentFiles } from '../testing/workspace.ts';
import { expect, test } from './support/fixture.ts';

test('a workflow is drawn, run, answered and approved', { tag: '@electron' }, async ({ studio }) => {
  const page = await studio.open(agentFiles('writer', { name: 'Writer', model: 'dry-run' }));
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const box = (name: string) => page.getByRole('textbox', { name, exact: true });
  await studio.command('New workflow…');
  await box('Name').fill('Note');
  await button('Create').click();

  await button('Add step').click();
  await page.getByRole('menuitem', { name: 'Ask the user' }).click();
  await box('Question').fill('For whom?');
  await studio.command('Add step: Wait for approval');
  await expect(page.getByRole('heading', { name: 'Wait for approval' })).toBeVisible();
  await box('Question').fill('Send it?');
  await studio.command('Add step: Run an agent');
  await page.getByRole('combobox', { name: 'Agent' }).selectOption('Writer');
  await button('Insert a value into Message').click();
  await page.getByRole('menuitem', { name: '{{answer}}' }).click();
  await expect(box('Message')).toBeFocused();
  await page.locator('[data-step=work]').press('Alt+ArrowUp');
  await expect.poll(() => studio.read('workflows/note.yaml')).toMatch(/For whom[^]*\{\{answer\}\}[^]*Send it/);
  await studio.review('workflow-designer');

  await button('Run').click();
  await button('Start').click();
  await box('Your answer').fill('The board');
  await page.keyboard.press('Enter');
  await button('Approve').click();
  await expect(page.getByRole('group', { name: 'Result' })).toBeVisible();
  await button('Back to the canvas').click();
  await expect(page.getByLabel('Note runs Writer')).toBeAttached();
});
