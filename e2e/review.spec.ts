import { startScriptedServer } from '#testing/scripted-server.ts';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';
import { expect, test } from './support/fixture.ts';

test(
  'a person reads the calls behind a verdict, and overturns a sampled pass',
  { tag: '@electron' },
  async ({ studio }) => {
    const server = await startScriptedServer(({ system, user, tools, toolResults }) => {
      if (system.includes('You are the judge')) {
        const isUnsure = user.includes('Perhaps');
        return JSON.stringify({
          verdict: isUnsure ? 'unsure' : 'pass',
          reason: isUnsure ? 'It hedges.' : 'It gives 19%.',
        });
      }
      if (tools.length === 0) return 'I cannot look that up.';
      if (toolResults.length === 0) return { calls: [{ name: 'get_rate', arguments: { country: 'Germany' } }] };
      return /books|tea/.test(user) ? 'Perhaps it is 19%.' : 'The rate is 19%.';
    });
    server.connect(studio.home);
    const cases = ['books', 'tea', 'shoes', 'lamps'].map((id) => ({
      id,
      input: `What is the VAT on ${id} in Germany?`,
      expect: [{ calls: 'get_rate' }, { contains: '19%' }, { answer: '19%' }],
    }));
    const input = { type: 'object', properties: { country: { type: 'string' } } };
    const page = await studio.open({
      ...agentFiles('helper', { name: 'Helper', bundles: ['tax'] }),
      ...bundleFiles('tax', {
        name: 'Tax rates',
        cases,
        tools: [{ kind: 'canned', name: 'get_rate', input, replies: [{ result: { standard: 19, reduced: 7 } }] }],
      }),
    });
    const openTab = (name: string) => page.getByRole('tab', { name }).click();
    await studio.command('Run evals of Helper');
    await page.getByRole('dialog').getByRole('button', { name: 'Start' }).click();
    await expect(page.getByRole('region', { name: 'Verdict' })).toContainText('Inconclusive');

    await openTab('Review');
    await expect(page.getByRole('list', { name: 'Conversation' })).toContainText(
      /get_rate.*Germany.*reduced.*Perhaps/s,
    );
    await expect(page.getByRole('tabpanel')).toContainText('Whole config');
    await studio.review('review-unsure');
    await page.getByRole('button', { name: /^Pass/ }).dblclick();
    await expect(page.getByRole('heading', { name: '1 to review' })).toBeVisible();
    await openTab('Results');
    await openTab('Review');
    await page.keyboard.press('p');
    await expect(page.getByRole('heading', { name: '0 to review' })).toBeVisible();

    await openTab('Releases');
    await page.getByRole('button', { name: 'Release…' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Release', exact: true }).click();
    await expect(page.getByRole('list', { name: 'Releases' })).toContainText('Release 1');
    await openTab('Review');
    await page.getByRole('radio', { name: 'Passes' }).click();
    await page.getByRole('button', { name: /^Fail/ }).click();
    await expect(page.getByRole('tabpanel')).toContainText('agreed with the judge on 0 of 1');
    await studio.review('review-passes');
    await openTab('Releases');
    await expect(page.getByRole('list', { name: 'Releases' })).toContainText('Review has since gone against 1 case');
    await studio.review('review-release');
    await server.close();
  },
);
