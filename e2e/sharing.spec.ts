import { readFileSync } from 'node:fs';
import { HARMED, harmedScript } from '#testing/harmed-agent.ts';
import { startScriptedServer } from '#testing/scripted-server.ts';
import { MARKUP, researcher, startMemo } from './support/demo.ts';
import { expect, test } from './support/fixture.ts';
import { openOffline } from './support/offline.ts';

test('a shared thread replays from one file with the network off @electron', async ({ studio }) => {
  const server = await startScriptedServer(researcher);
  server.connect(studio.home);
  const page = await studio.open('starter');
  try {
    await studio.command('Present Deep Research');
    await startMemo(page);
    await page.getByRole('button', { name: 'No fixed term' }).click();
    await page.getByText('Finished in 5 steps').waitFor();
    await page.getByRole('textbox', { name: 'Message' }).fill('Show some markup');
    await page.getByRole('button', { name: 'Send', exact: true }).click();
    await page.getByText(MARKUP).waitFor();
  } finally {
    await server.close();
  }
  await page.getByRole('button', { name: 'End the presentation' }).click();
  await page.getByRole('button', { name: 'Share' }).click();
  const dialog = page.getByRole('dialog', { name: 'Share this thread' });
  const contents = dialog.getByRole('list', { name: 'What is in the file' });
  const save = () => studio.download(() => dialog.getByRole('button', { name: 'Save file' }).click(), 'thread.html');
  await expect(contents).toContainText('5 tool calls, with arguments and results');
  const file = await save();
  expect(readFileSync(file, 'utf8')).not.toContain('You are the research desk');

  await dialog.getByRole('checkbox', { name: 'Prompts' }).check();
  await dialog.getByRole('checkbox', { name: 'Tool data' }).uncheck();
  await expect(contents).toContainText('5 tool calls, by name only');
  const withPrompts = readFileSync(await save(), 'utf8');
  expect(withPrompts).toContain('You are the research desk');
  expect(withPrompts).not.toMatch(/Trade Code|already given/);

  await dialog.getByRole('radio', { name: 'OpenTelemetry' }).click();
  await dialog.getByLabel('Endpoint').fill('not an address');
  await dialog.getByRole('button', { name: 'Send' }).click();
  await expect(dialog.getByRole('alert')).toContainText('must be a web address');
  await studio.review('share-otlp');

  await openOffline(studio, file, async (shared, review) => {
    await expect(shared.getByText('Recording')).toBeVisible();
    await expect(shared.getByText(MARKUP)).toBeVisible();
    await review('shared-thread');
    await shared.getByRole('button', { name: 'Source 1: Estmark: Commercial contracts' }).first().click();
    await expect(shared.getByRole('dialog')).toContainText('no fixed term is 75 days');
    await shared.keyboard.press('Escape');

    await shared.getByRole('slider', { name: 'Position' }).fill('1');
    await expect(shared.getByText('Does the agreement have a fixed term?').first()).toBeHidden();
    await shared.getByRole('button', { name: 'Step forward' }).click();
    await expect(shared.getByText('Does the agreement have a fixed term?').first()).toBeVisible();
    await expect(shared.getByText('Finished in 5 steps')).toBeHidden();
    await shared.getByRole('slider', { name: 'Position' }).fill('11');
    await shared.getByRole('combobox', { name: 'Pace' }).selectOption('4×');
    await shared.getByRole('button', { name: 'Play' }).click();
    await expect(shared.getByText('Finished in 5 steps')).toBeVisible();
  });
});

test('an eval report opens from one file with the network off', async ({ studio }) => {
  const server = await startScriptedServer(harmedScript);
  server.connect(studio.home);
  const page = await studio.open(HARMED);
  const { code } = await studio.cli('eval', 'a', '--plan', 'full', '--trials', '1').finally(() => server.close());
  expect(code).toBe(1);
  await page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name: 'Evals' }).click();
  await page.getByRole('button', { name: 'Share' }).click();
  const dialog = page.getByRole('dialog', { name: 'Share this eval report' });
  await expect(dialog).toContainText('2 examples');
  const file = await studio.download(() => dialog.getByRole('button', { name: 'Save file' }).click(), 'report.html');

  await openOffline(studio, file, async (shared, review) => {
    await expect(shared.getByRole('heading', { level: 1 })).toContainText('Brevity');
    await expect(shared.getByRole('row', { name: /^Brevity/ })).toContainText('harms');
    await expect(shared.getByRole('article').first()).toContainText(MARKUP);
    await review('shared-eval');
  });
});
