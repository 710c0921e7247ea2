import { readFileSync } from 'node:fs';
import mammoth from 'mammoth';
import { startScriptedServer } from '#testing/scripted-server.ts';
import type { Script } from '#testing/scripted-server-script.ts';
import { expect, test } from './support/fixture.ts';

/** The draft cites what the step before it found. */
const writer: Script = ({ user }) => ({
  reasoning: 'PRIVATE',
  text: `# 备忘录\n\nLeave is 27 days [${/src-\w+/.exec(user)?.[0]}].\n\n| Staff | Days |\n| - | - |\n| Full-time | 27 |`,
});

test('a presented workflow clarifies, keeps a citation across steps and downloads', async ({ studio }) => {
  const server = await startScriptedServer(writer);
  server.connect(studio.home);
  const page = await studio.open('starter');
  try {
    await studio.command('Present Assistant');
    const card = page.getByRole('region', { name: 'Workflows' }).getByRole('button', { name: /Research memo/ });
    await expect(card).toContainText(/Memo with citations.*4 steps/);
    await studio.review('present-workflows');
    await card.click();
    await page.getByRole('button', { name: 'Start', exact: true }).click();
    await page.getByLabel('Your answer').fill('The board');
    await page.keyboard.press('Enter');

    const conversation = page.getByRole('log', { name: 'Conversation' });
    await expect(conversation.getByRole('button', { name: /^Source 1: Norvale/ })).toBeVisible();
    await expect(page.getByRole('region', { name: 'A question for you' })).toBeFocused();
    await expect(conversation).toContainText('Researching the sources');
    await expect(conversation).not.toContainText(/PRIVATE|src-/);
    await studio.review('present-workflow-approval');
    await page.getByRole('button', { name: 'Approve' }).click();
    await expect(conversation).toContainText('Finished in 4 steps');

    await page.getByRole('button', { name: 'Download', exact: true }).click();
    const memo = await studio.download(() => page.getByRole('menuitem', { name: /Word/ }).click());
    const { value } = await mammoth.extractRawText({ buffer: readFileSync(memo) });
    expect(value).toMatch(/备忘录[^]*27 days\[1\][^]*\[1\] Norvale/);
    await page.getByRole('button', { name: 'Download table' }).click();
    const table = await studio.download(() => page.getByRole('menuitem', { name: /Excel/ }).click());
    expect(readFileSync(table, 'latin1')).toContain('xl/worksheets/sheet1.xml');

    await page.getByRole('button', { name: 'Recordings' }).click();
    await page.getByRole('button', { name: /^Research memo: / }).click();
    await page.getByLabel('Position').press('End');
    await expect(conversation).toContainText('Leave is 27 days');
  } finally {
    await server.close();
  }
});
