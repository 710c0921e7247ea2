import { DEPOT_SITE, REUSE, sourcingScript } from '#testing/depot-site.ts';
import { startLocalServer } from '#testing/local-server.ts';
import { startScriptedServer } from '#testing/scripted-server.ts';
import { serveSite } from '#testing/web-site.ts';
import { agentFiles } from '#testing/workspace.ts';
import { expect, test } from './support/fixture.ts';

test('a need becomes a web source that an agent uses', async ({ studio }) => {
  const [site, other] = [await startLocalServer(serveSite(DEPOT_SITE)), await startLocalServer()];
  const server = await startScriptedServer(
    sourcingScript({ sites: [site.host, other.host], quirks: { Brill: 'vague', Corfe: 'wrong' } }),
  );
  server.connect(studio.home);
  const page = await studio.open(agentFiles('desk', { name: 'Desk' }));
  const button = (name: string | RegExp) => page.getByRole('button', { name });
  await studio.running.resize(1100, 700);
  await studio.command('Add a source');
  await page.getByText('Web sites', { exact: true }).click();
  await page.getByLabel('The need').fill('The gate codes of our depots');
  await page.getByLabel('Short name').fill('Gate codes');
  await studio.review('web-need');
  await button('Propose sources').click();
  await button(/Depot office 1/).click();
  expect(site.requests).toEqual([]);
  await button('Agree and pre-review').click();
  await expect(page.getByText(REUSE)).toBeVisible();
  await studio.review('web-pre-review');
  await button('Sign off and test').click();
  await expect(page.getByText('Review the unclear cases')).toBeVisible();
  await studio.review('web-unclear');
  await button('The answer is right').click();
  await button('Use it in Desk').click();
  await expect(page.getByText('and Desk uses it')).toBeVisible();
  expect(studio.read('agents/desk.md')).toContain(site.host);
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
  await studio.review('web-board');

  await page.getByRole('group', { name: 'Decision' }).getByText('Accepted').click();
  await button('Open its suite').click();
  await page.getByRole('tab', { name: /Tools/ }).click();
  await expect(page.getByLabel('Domains')).toHaveValue('{{source}}');
  await studio.review('web-form');
  await button('Try it').click();
  await page.getByRole('dialog').getByLabel('query').fill('Hawes');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('Hawes depot is 4107');
  await studio.review('web-try');
  expect(other.requests).toEqual([]);
  site.close();
  other.close();
  await server.close();
});
