import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { DEPOT_HANDBOOK, onboardingScript } from '#testing/onboarding-script.ts';
import { startScriptedServer } from '#testing/scripted-server.ts';
import { agentFiles } from '#testing/workspace.ts';
import { buildXlsx } from '#testing/xlsx.ts';
import { expect, test } from './support/fixture.ts';

const PROMPT = `# Ferry desk

You answer passengers of an island ferry.

## Fares

An adult pays 18 EUR. A bicycle adds 4 EUR.

## Tone

Be brief and friendly.

### Delays

Apologise once, then give the next sailing.
`;

const SHEET = buildXlsx({
  'Read me': [['Filled in by the harbour office']],
  Cases: [
    ['Questions from passengers'],
    [],
    [' Ref ', 'QUESTION ', null, 'Expected answer'],
    [{ stored: '417', format: '00000' }, 'What does an adult pay?', null, '18 EUR'],
    [],
    ['00418', 'How much is a bicycle?', null, '4 EUR'],
    ['00419', null, null, 'still to write'],
  ],
});

/** `问题;答案`, then `票价?;18 EUR`, as a Chinese Excel saves them. */
const GBK_CSV = Buffer.from('cecacce23bb4f0b0b80d0ac6b1bcdb3f3b313820455552', 'hex');

function choose(page: Page, label: RegExp, name: string, content: string | Uint8Array) {
  return page
    .getByLabel(label)
    .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
}

async function openFlow(page: Page, title: string) {
  await page.getByRole('navigation', { name: 'Screens' }).getByText('Import').click();
  await page.getByRole('button', { name: new RegExp(`^${title}`) }).click();
}

test('a pasted prompt and a messy spreadsheet become an evaluated agent', async ({ studio }) => {
  const server = await startScriptedServer(({ system, user }) => {
    if (system.includes('You are the judge')) return user.includes('I do not know') ? 'FAIL' : 'PASS';
    return /An adult.*/.exec(system)?.[0] ?? 'I do not know.';
  });
  server.connect(studio.home);
  const page = await studio.open();
  await studio.running.resize(1100, 700);
  await studio.command('Import a system prompt');
  await page.getByRole('textbox', { name: 'System prompt' }).fill(PROMPT);
  await page.getByLabel('Where Tone goes').selectOption('System prompt');
  await studio.review('import-prompt');
  await page.getByRole('button', { name: 'Create agent and 1 bundle' }).click();
  await expect(page.getByText('Made Ferry desk')).toBeVisible();
  expect(studio.read('agents/ferry-desk.md')).toContain('Apologise once');

  await openFlow(page, 'Cases');
  await choose(page, /Drop a file of cases/, 'broken.csv', 'question,expected\nFare?,18\nDog?,1,50\n');
  await expect(page.getByRole('alert')).toContainText('row 3: it has 3 cells');
  await page.getByRole('button', { name: 'Choose another file' }).click();
  await choose(page, /Drop a file of cases/, '票价.csv', GBK_CSV);
  await page.getByRole('radio', { name: /gbk 问题;答案/ }).check();
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText('票价?;18 EUR');
  await page.getByRole('button', { name: 'Use this encoding' }).click();
  await expect(page.getByRole('cell', { name: '票价?' })).toBeVisible();
  await page.getByRole('button', { name: 'Choose another file' }).click();

  await page.getByLabel('Pasted cells').fill('ask\treply\nDogs?\tFree');
  await page.getByRole('button', { name: 'Preview pasted cells' }).click();
  await expect(page.getByText('no column is named like an input')).toBeVisible();
  await page.getByLabel('Input', { exact: true }).selectOption('ask');
  await expect(page.getByRole('button', { name: 'Import 1 case' })).toBeEnabled();
  await page.getByRole('button', { name: 'Choose another file' }).click();

  await choose(page, /Drop a file of cases/, 'passengers.xlsx', SHEET);
  await page.getByLabel('Add to the suite of').selectOption('Fares');
  await page.getByLabel('Id', { exact: true }).selectOption('Ref');
  await expect(page.getByRole('cell', { name: '00417' })).toBeVisible();
  await studio.review('import-cases');
  await page.getByRole('tab', { name: 'Skipped rows' }).click();
  await expect(page.getByRole('row', { name: '7 It has no input.' })).toBeVisible();
  await page.getByRole('button', { name: 'Import 2 cases' }).click();
  await expect(page.getByText('Imported 2 cases')).toBeVisible();

  await studio.command('Run evals of Ferry desk');
  await page.getByRole('dialog').getByRole('button', { name: 'Start' }).click();
  await expect(page.getByText('Every suite meets its threshold')).toBeVisible();
  expect(server.requests.map(({ user }) => user)).toContain('How much is a bicycle?');

  await page.getByRole('tab', { name: 'Releases' }).click();
  await page.getByRole('button', { name: 'Release…' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Release', exact: true }).click();
  await page.getByRole('list', { name: 'Releases' }).getByRole('button', { name: 'Export' }).click();
  studio.write({ 'bundles/fares/instructions.md': 'An adult pays 20 EUR.\n' });
  const exported = await studio.download(() => page.getByRole('menuitem', { name: 'TypeScript' }).click());
  expect(readFileSync(exported, 'utf8')).toContain('An adult pays 18 EUR');
  await server.close();
});

test('a source is rejected or accepted after a review of its unclear case', async ({ studio }) => {
  const server = await startScriptedServer(onboardingScript({ Arden: 'knows', Brill: 'vague', Corfe: 'wrong' }));
  server.connect(studio.home);
  const page = await studio.open(agentFiles('desk', { name: 'Desk' }));
  await studio.running.resize(1100, 700);
  await openFlow(page, 'Sources');
  await choose(page, /Drop documents/, 'draft.md', 'Not this one.');
  await choose(page, /Drop documents/, 'handbook.md', DEPOT_HANDBOOK);
  await page.getByRole('button', { name: 'Remove draft.md' }).click();
  await page.getByLabel('Name of the source').fill('Depot handbook');
  await studio.review('import-source');
  await page.getByRole('button', { name: 'Test this source' }).click();
  await expect(page.getByText('Review the unclear cases')).toBeVisible();
  await studio.review('import-source-review');
  await page.getByRole('button', { name: 'The answer is wrong' }).click();
  await expect(page.getByText('Rejected by its test')).toBeVisible();
  const report = await studio.download(() => page.getByRole('button', { name: 'Save a report' }).click());
  expect(readFileSync(report, 'utf8')).toMatch(/5 of 7 cases passed.*gate code at Corfe/s);

  await page.getByRole('button', { name: 'The answer is right' }).click();
  await expect(page.getByText('Accepted by its test')).toBeVisible();
  expect(studio.read('bundles/depot-handbook/evals.yaml')).toContain('The gate code of the Hawes depot is 4107');
  await page.getByRole('button', { name: 'Use it in Desk' }).click();
  await expect(page.getByText('and Desk uses it')).toBeVisible();
  expect(studio.read('agents/desk.md')).toMatch(/bundles:\s+- (use: )?depot-handbook\s*$/m);
  await server.close();
});

test('a skill comes in, and its bundle travels as a zip', async ({ studio }) => {
  const page = await studio.open(agentFiles('helper', {}));
  await page.getByRole('navigation', { name: 'Screens' }).getByText('Import').click();
  await studio.review('import-hub');
  await openFlow(page, 'Agent Skill');
  const skill =
    '---\nname: tides\ndescription: Reads tide tables.\nallowed-tools: Bash\n---\nGive heights in metres.\n';
  await choose(page, /Drop a skill/, 'SKILL.md', skill);
  await expect(page.getByText('these fields do not carry over: allowed-tools')).toBeVisible();
  await page.getByLabel('Add to an agent').selectOption('helper');
  await studio.review('import-skill');
  await page.getByRole('button', { name: 'Import 1 bundle' }).click();
  await expect(page.getByText('Imported 1 bundle')).toBeVisible();
  expect(studio.read('agents/helper.md')).toContain('on-demand');

  await studio.command('tides');
  await page.getByRole('button', { name: 'Export' }).click();
  const zip = await studio.download(() => page.getByRole('menuitem', { name: 'Bundle zip' }).click());
  studio.write({ 'bundles/tides/instructions.md': 'Give heights in feet.\n' });
  await openFlow(page, 'Bundle zip');
  await choose(page, /Drop a bundle/, 'tides.zip', readFileSync(zip));
  await expect(page.getByText('so this one is “tides-2”')).toBeVisible();
  await page.getByRole('button', { name: 'Import 1 bundle' }).click();
  await expect(() => expect(studio.read('bundles/tides-2/instructions.md')).toBe('Give heights in metres.\n')).toPass();
});
