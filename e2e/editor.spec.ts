import { parse } from 'yaml';
import { startScriptedServer } from '#testing/scripted-server.ts';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';
import { marked, typeAtEnd } from './support/editor.ts';
import { expect, test } from './support/fixture.ts';

const SHORT = 'Keep answers under 50 words.';
const LONG = 'Answers must be at least 200 words.';

const workspace = (research = 'Look things up 👩‍⚖️ 先查资料。\n') => ({
  ...agentFiles('helper', { name: 'Helper', prompt: 'You help the support team.', bundles: ['chat', 'research'] }),
  ...bundleFiles('chat', {
    name: 'Chat',
    owner: 'Support team',
    instructions: `Greet the customer by name.\n${SHORT}\n`,
  }),
  ...bundleFiles('research', {
    name: 'Research',
    instructions: research,
    tools: [
      {
        kind: 'canned',
        name: 'search_manuals',
        input: { properties: { query: { type: 'string' } } },
        replies: [{ result: 'ok' }],
      },
    ],
  }),
});

test('a typed clash is marked on both sides, followed to the other bundle and fixed', async ({ studio }) => {
  const page = await studio.open(workspace());
  await studio.command('Research');
  await typeAtEnd(page, 'Use `sea');
  await expect(page.getByRole('option', { name: /search_manuals/ })).toBeVisible();
  await page.keyboard.press('Enter');
  await page.keyboard.type(` first. ${LONG}`);
  await expect.poll(() => marked(page)).toBe(LONG);
  const composed = page.getByRole('region', { name: 'Composed prompt' });
  await expect(composed.locator('.mark-conflict')).toHaveText([SHORT, LONG]);
  await expect(composed).toContainText('Use `search_manuals` first.');

  await expect.poll(() => studio.read('bundles/research/instructions.md')).toContain(LONG);
  const hover = page.locator('.monaco-hover:visible');
  // Monaco drops a hover that is about to show when the marks are drawn again.
  await expect(async () => {
    await composed.hover();
    await page.locator('.monaco-editor .mark-conflict').first().hover();
    await expect(hover).toContainText('“Keep answers under 50 words” and “Answers must be', { timeout: 3000 });
  }).toPass();
  await expect(hover).toContainText('Chat, owned by Support team');
  await expect(hover).toContainText('Arises in Helper');
  await studio.review('editor-hover');
  await hover.getByText('Go to the other').click();
  await expect(page.getByRole('heading', { name: 'Chat', level: 1 })).toBeVisible();
  await expect.poll(() => marked(page)).toBe(SHORT);

  await page.getByRole('button', { name: 'Resolve…' }).click();
  await expect(page.getByRole('dialog').getByRole('region', { name: 'Research' })).toContainText(LONG);
  await studio.review('conflict-side-by-side');
  await page
    .getByRole('dialog')
    .getByRole('region', { name: 'Chat' })
    .getByRole('button', { name: 'Remove the sentence' })
    .click();
  await expect(page.getByText('No clash was found here.')).toBeVisible();
  await expect(page.locator('.mark-conflict')).toHaveCount(0);
  await expect.poll(() => studio.read('bundles/chat/instructions.md')).toBe('Greet the customer by name.\n');
  await typeAtEnd(page, '');
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('dialog').getByRole('option', { name: 'Research', exact: true }).click();
  await expect(page.locator('.monaco-editor')).toContainText('200');
  await expect(page.locator('.mark-conflict')).toHaveCount(0);
});

test('a dismissal lasts until a sentence changes, and a model’s help is labelled', async ({ studio }) => {
  const server = await startScriptedServer(({ system }) =>
    /rewrit/i.test(system) ? JSON.stringify({ rewrite: 'Explain every step.' }) : 'Seems fine to me',
  );
  server.connect(studio.home);
  const page = await studio.open(workspace(LONG));
  await studio.command('Research');
  await page.getByRole('button', { name: 'Resolve…' }).click();
  await page.getByRole('button', { name: 'Dismiss…' }).click();
  await page.getByLabel('Why is this not a problem?').fill('Different channels');
  await page.keyboard.press('Enter');
  await expect.poll(() => marked(page)).toBe('');
  await expect.poll(() => studio.read('dismissals.yaml')).toContain('Different channels');
  expect((await studio.cli('check')).code).toBe(0);

  await typeAtEnd(page, '');
  for (let left = ' words.'.length; left > 0; left--) await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('0');
  await expect.poll(() => marked(page)).toBe('Answers must be at least 2000 words.');

  await page.getByRole('button', { name: 'Deep check…' }).click();
  await expect(page.getByRole('dialog')).toContainText('The cost is unknown');
  expect(server.requests).toHaveLength(0);
  await page.getByRole('button', { name: 'Check', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText('could not be used');
  await studio.review('deep-check');
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Resolve…' }).click();
  await page
    .getByRole('dialog')
    .getByRole('region', { name: 'Research' })
    .getByRole('button', { name: 'Suggest a rewrite' })
    .click();
  await page.getByRole('button', { name: 'Accept' }).click();
  await expect.poll(() => studio.read('bundles/research/instructions.md')).toBe('Explain every step.');
  await server.close();
});

test('findings that share a sentence are one entry, and several are dismissed at once @electron', async ({
  studio,
}) => {
  const page = await studio.open({
    ...workspace(`${LONG}\nAlways reply in German.`),
    ...agentFiles('helper', {
      name: 'Helper',
      prompt: 'Never write more than 80 words.\nAlways reply in English.',
      bundles: ['chat', 'research'],
    }),
  });
  await studio.command('Research');
  const entries = page.getByRole('list', { name: 'Problems' }).getByRole('listitem');
  await expect(entries).toContainText(['“Answers must be at least 200 words” leads to 2 conflicts.', 'in German']);
  await entries.first().getByRole('checkbox').check();
  await studio.review('problem-entries');
  await page.getByLabel('Select all 3').check();
  await page.getByRole('button', { name: 'Dismiss 3 findings…' }).click();
  await page.getByLabel('Why are these not problems?').fill('A trial');
  await page.keyboard.press('Enter');
  await expect(page.getByText('No clash was found here.')).toBeVisible();
  expect(parse(studio.read('dismissals.yaml')).dismissed).toHaveLength(3);
});

test('a model checks as I write once that is chosen, and a clash is proved @electron', async ({ studio }) => {
  const server = await startScriptedServer(({ system, user }) => {
    if (system.includes('"requests"')) return JSON.stringify({ requests: ['Where is my parcel?'] });
    if (!system.includes('"conflicts"'))
      return system.includes('by name') ? 'Hello Ana. It is on its way.' : 'It is on its way.';
    const clashing = JSON.parse(user).pairs.filter((pair) => /by name.*file/.test(JSON.stringify(pair)));
    const claim = { kind: 'implied', reason: 'The name may be out of date.', request: 'Hello' };
    return JSON.stringify({ conflicts: clashing.map(({ id }) => ({ id, ...claim })) });
  });
  server.connect(studio.home);
  const page = await studio.open(workspace());
  await studio.command('Research');
  await page.getByRole('button', { name: 'Check with my model as I write: off' }).click();
  await page.getByRole('switch').click();
  await studio.review('as-you-write');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(server.requests).toHaveLength(0);
  await typeAtEnd(page, 'Each customer has a name on file.');
  await expect.poll(() => server.requests.length).toBe(1);
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText('The name may be out of date.');

  await page.getByRole('button', { name: 'Resolve…' }).click();
  await page.getByRole('button', { name: 'Prove it…' }).click();
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('table', { name: 'Answers' }).getByRole('cell')).toHaveText([
    /^Hello/,
    /^It is/,
    /^Hello/,
  ]);
  await studio.review('proof');
  await server.close();
});

for (const [shape, filler] of [
  ['many lines', (n) => `| ${n} | 合同 😀 row | The archive holds box ${n}. |\n`],
  ['one endless line', (n) => `合同 😀 The archive holds box ${n}. `],
]) {
  test(`a megabyte of instructions as ${shape} stays editable and marked in the right place`, async ({ studio }) => {
    const text = Array.from({ length: 26_000 }, (_, n) => filler(n)).join('');
    const page = await studio.open(workspace(`${text}\n\n`));
    await studio.command('Research');
    await typeAtEnd(page, LONG);
    await expect.poll(() => marked(page), { timeout: 60_000 }).toBe(LONG);
    await expect.poll(() => studio.read('bundles/research/instructions.md') === `${text}\n\n${LONG}`).toBe(true);
  });
}

test('cases are written in a form', async ({ studio }) => {
  const page = await studio.open(workspace());
  await studio.command('Research');
  await page.getByRole('tab', { name: 'Cases' }).click();
  await page.getByRole('button', { name: 'Add a case' }).click();
  await expect(page.getByLabel('Turn 1')).toBeFocused();
  await page.keyboard.type('Find matter 00417');
  await expect(page.getByText(/^It has no checks, so it is unscored/)).toBeVisible();
  await expect(page.getByLabel('Expected answer 1', { exact: true })).toBeVisible();
  await studio.review('case-new');
  const addCheck = async (name) => {
    await page.getByRole('button', { name: 'Add a check' }).click();
    await page.getByRole('menuitem', { name, exact: true }).click();
  };
  await addCheck('Calls');
  await page.getByLabel('Calls', { exact: true }).selectOption('search_manuals');
  await page.getByRole('button', { name: 'With arguments…' }).click();
  await page.getByLabel('query', { exact: true }).fill('00417');
  await addCheck('Matches a pattern');
  await expect(page.getByRole('textbox', { name: 'Matches a pattern' })).toBeFocused();
  await page.getByLabel('Matches a pattern').fill('(open');
  await addCheck('A model judges');
  await expect(page.getByRole('tabpanel').getByRole('alert')).toContainText('(open');
  await studio.review('cases');
  expect(parse(studio.read('bundles/research/evals.yaml')).cases).toEqual([
    {
      id: 'case',
      input: 'Find matter 00417',
      expect: [{ calls: { tool: 'search_manuals', with: { query: '00417' } } }, { matches: '(open' }],
    },
  ]);

  await page.getByRole('button', { name: 'Run evals' }).click();
  const problem = page.getByRole('alert').filter({ hasText: 'The suite of Research, case “case”' });
  await problem.getByRole('button', { name: 'Open the case' }).click();
  await expect(page.getByLabel('Turn 1')).toHaveValue('Find matter 00417');
});
