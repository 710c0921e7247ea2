import { lastingFiles } from '#testing/lasting.ts';
import { startScriptedServer } from '#testing/scripted-server.ts';
import { expect, test } from './support/fixture.ts';

test('a schedule is made in its form and run, and what it remembered is deleted @electron', async ({ studio }) => {
  const server = await startScriptedServer(({ toolResults }) =>
    toolResults.length > 0
      ? 'Two invoices are due.'
      : { calls: [{ name: 'memory_save', arguments: { text: 'Pays on Fridays.' } }] },
  );
  server.connect(studio.home);
  const cases = [{ id: 'remind', input: 'Remind me.', expect: [{ calls: 'later' }] }];
  const page = await studio.open(lastingFiles('clerk', [], cases));
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const field = (name: string) => page.getByLabel(name, { exact: true });

  await expect(button('Schedules')).toBeHidden();
  await studio.command('Schedules');
  await expect(page.getByText('run only while this workspace is open')).toBeVisible();
  await button('New schedule').click();
  await field('Message').fill('Sum up what is due today.');
  await field('Repeat').selectOption('weekly');
  await field('Time zone').selectOption('Europe/Berlin');
  await button('Friday').click();
  await expect(page.getByText(/^Next: /)).toBeVisible();
  await studio.review('schedule-form');
  await button('Save and switch on').click();
  await button('Run now').click();
  await expect(page.getByText('Two invoices are due.')).toBeVisible();
  expect(studio.read('schedules/clerk.yaml')).toMatch(/thursday\s+time: "?09:00"?\s+zone: Europe\/Berlin/);
  await studio.review('schedules');

  await studio.command('notes');
  await page.getByRole('tab', { name: 'Tools' }).click();
  await expect(button('Schedules')).toBeVisible();
  await expect(page.getByText('Pays on Fridays.')).toBeVisible();
  await studio.review('memory');
  await button('Forget this').click();
  await expect(page.getByText('Nothing is remembered yet.')).toBeVisible();

  await page.getByRole('tab', { name: 'Cases' }).click();
  await button('Add a memory').click();
  await field('Memory 1').fill('Is vegetarian.');
  await button('Let time pass').click();
  await expect.poll(() => studio.read('bundles/notes/evals.yaml')).toMatch(/Is vegetarian[^]*by: 1 day/);
  await studio.review('case-clock');
  await server.close();
});
