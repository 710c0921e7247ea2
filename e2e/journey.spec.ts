import { startScriptedServer } from '#testing/scripted-server.ts';
import { card, createObject, drag } from './support/canvas.ts';
import { marked, typeAtEnd } from './support/editor.ts';
import { expect, test } from './support/fixture.ts';
import { HARMED_BUNDLES, harmedModel } from './support/harm.ts';
import { say } from './support/threads.ts';

test('an agent is built by dragging, tested and evaluated, and its card names the harm', async ({ studio }) => {
  const server = await startScriptedServer(harmedModel);
  server.connect(studio.home);
  const page = await studio.open(HARMED_BUNDLES);
  const agent = card(page, 'Agent Helper');
  const goToCanvas = () => page.getByRole('navigation', { name: 'Screens' }).getByText('Canvas').click();

  await createObject(page, 'Agent', 'Helper');
  await page.getByRole('button', { name: 'Close the inspector' }).click();
  for (const bundle of ['Tax rates', 'Web search']) {
    await drag(card(page, `Bundle ${bundle}`), agent);
    await expect(page.getByLabel(`Helper uses ${bundle}`)).toBeAttached();
  }

  await card(page, 'Bundle Web search').dblclick();
  await typeAtEnd(page, 'Answers must be at least 200 words.');
  await expect.poll(() => marked(page)).toBe('Answers must be at least 200 words.');
  await goToCanvas();
  await expect(agent).toContainText('1 conflict');

  await agent.getByRole('button', { name: 'Test' }).click();
  await say(page, 'What is in the news?');
  await expect(page.getByText('Rates are in the news.').first()).toBeVisible();

  await goToCanvas();
  await agent.getByRole('button', { name: 'Run evals' }).click();
  await expect(page.getByRole('dialog')).toContainText('trials');
  await studio.review('eval-start');
  await page.getByRole('button', { name: 'Start' }).click();
  await expect(page.getByRole('region', { name: 'Verdict' })).toContainText('Blocked');
  await goToCanvas();
  await expect(agent).toContainText('Blocked');
  await expect(agent.getByRole('listitem', { name: 'Web search' })).toContainText('−100 Tax rates');
  await expect(agent.getByRole('listitem', { name: 'Tax rates' })).toContainText('none found');
  await studio.review('card-blocked');

  studio.write({ 'bundles/tax/instructions.md': 'Keep answers under 40 words.\n' });
  await expect(agent).toContainText(/Changed since this run.*Tax rates/);
  await server.close();
});
