import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startLocalServer } from '#testing/local-server.ts';
import { type ScriptedServer, startScriptedServer } from '#testing/scripted-server.ts';
import { writeTinyGguf } from '#testing/tiny-gguf.ts';
import { agentFiles } from '#testing/workspace.ts';
import { card, selectCard } from './support/canvas.ts';
import { expect, test } from './support/fixture.ts';
import { say } from './support/threads.ts';

const DESK = agentFiles('desk', { name: 'Desk', prompt: 'You help.', reasoning: 'minimal' });
const KEY = 'made-up-key';

let server: ScriptedServer;
test.beforeEach(async () => {
  server = await startScriptedServer(
    ({ headers: { authorization }, tools, model }) => {
      if (authorization?.includes('CANARY')) return { error: { status: 401, message: `Unknown: ${authorization}` } };
      return tools.includes('get_weather') ? { calls: [{ name: 'get_weather' }] } : `Hello from ${model}.`;
    },
    { models: [{ id: 'gpt-5.5' }, { id: 'gpt-4.1' }, { id: 'text-embedding-3-small' }] },
  );
});
test.afterEach(() => server.close());

test('the first run offers a model over the open canvas, and names a server that is down', async ({ studio }) => {
  const down = await startScriptedServer(() => '');
  await down.close();
  studio.env.OPENAI_API_KEY = KEY;
  const page = await studio.open(DESK, { firstRun: true });
  await studio.running.resize(1100, 700);
  const offer = page.getByRole('region', { name: 'Choose a model' });
  await expect(offer).toContainText(/OPENAI_API_KEY is set.*Paste an OpenAI key.*Ollama.*Download a model.*Dry run/);
  await expect(card(page, 'Agent Desk')).toBeVisible();
  await studio.review('first-run');

  await offer.getByRole('button', { name: 'Use Ollama or LM Studio' }).click();
  await offer.getByLabel('Address').fill(down.url);
  await offer.getByRole('button', { name: 'Connect' }).click();
  await expect(offer).toContainText(`Ollama at ${new URL(down.url).host} cannot be reached: nothing is listening`);
  await offer.getByLabel('Address').fill(server.url);
  await offer.getByRole('button', { name: 'Connect' }).click();
  await expect(page.getByText('gpt-5.5 is now your default model.').first()).toBeVisible();
  await expect(offer).toBeHidden();
});

test('a connection is set up, tested and used, and its key is never shown', async ({ studio }) => {
  let page = await studio.open(DESK);
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByRole('button', { name: 'Add connection' }).click();
  await page.getByRole('menuitem', { name: 'OpenAI', exact: true }).click();
  const dialog = page.getByRole('dialog', { name: 'Connect to OpenAI' });
  await dialog.getByLabel('Address').fill(server.url);
  await dialog.getByLabel('Key', { exact: true }).fill('CANARY-123');
  await expect(dialog).toContainText(studio.host === 'electron' ? 'has no keychain' : 'held in memory');
  await dialog.getByRole('button', { name: 'Test connection' }).click();
  await expect(dialog).toContainText('refused the key (HTTP 401): Unknown: Bearer [redacted]');
  await dialog.getByLabel('Key', { exact: true }).fill(KEY);
  await dialog.getByRole('button', { name: 'Test connection' }).click();
  await expect(dialog).toContainText(/Found 3 models.*It called the tool/);
  await studio.review('connection');
  await dialog.getByRole('button', { name: 'Save and close' }).click();
  await expect(page.getByRole('combobox', { name: 'Default model' })).toContainText('gpt-5.5');

  await page.getByRole('button', { name: 'Correct' }).click();
  await page.getByLabel('Context window, in tokens').fill('9000');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByRole('definition').first()).toHaveText('9k yours');

  // The tests' Electron has no keychain, so the user chooses. A browser holds keys in memory and offers no choice.
  if (studio.host === 'electron') {
    await page.getByRole('checkbox', { name: 'Save keys on disk, unprotected' }).click();
    const vault = join(studio.home, 'secrets.json');
    await expect(() => expect(readFileSync(vault, 'utf8')).toContain('openai key')).toPass({ timeout: 20_000 });
    page = await studio.restart();
  }
  await page.getByRole('navigation', { name: 'Screens' }).getByText('Canvas').click();
  await selectCard(page, 'Agent Desk');
  const inspector = page.getByRole('complementary', { name: 'Inspector' });
  await expect(inspector).toContainText('gpt-5.5 is known to reject the reasoning level “minimal”');
  await inspector.getByRole('combobox', { name: 'Reasoning' }).selectOption('Extra high');
  await inspector.getByRole('combobox', { name: 'Model', exact: true }).click();
  await expect(page.getByRole('option', { name: /^gpt-5.5/ })).toContainText(/9k context · \$/);
  await studio.review('model-picker');
  await page.getByPlaceholder('Search, or type any model’s id').fill('next-year');
  await page.getByRole('option', { name: 'Use openai/next-year' }).click();
  await expect.poll(() => studio.read('agents/desk.md')).toContain('model: openai/next-year');

  await studio.command('Test Desk');
  await say(page, 'Hello');
  await expect(page.getByRole('log', { name: 'Conversation' })).toContainText('Hello from next-year.');
  expect(server.requests.at(-1)).toMatchObject({
    headers: { authorization: `Bearer ${KEY}` },
    body: { store: false, reasoning: { effort: 'xhigh' } },
  });
});

test('a download pauses and resumes, and a GGUF file answers on the built-in runtime', async ({ studio }) => {
  const hub = await startLocalServer(({ headers }, response) => {
    response.writeHead(headers.range ? 206 : 200).write(Buffer.alloc(2e6));
  });
  studio.env.HF_ENDPOINT = hub.url;
  const file = join(studio.home, 'tiny.gguf');
  writeTinyGguf(file, ['Hello', ' world'], { hungry: true });
  const page = await studio.open(DESK);
  await page.getByRole('button', { name: 'Settings' }).click();
  const row = page.getByRole('listitem').filter({ hasText: 'Qwen3 1.7B' });
  await row.getByRole('button', { name: 'Download' }).click();
  await expect(row).toContainText(/Downloading: 2(\.0)? MB/);
  await row.getByRole('button', { name: 'Pause' }).click();
  await row.getByRole('button', { name: 'Resume' }).click();
  await expect(row).toContainText(/Downloading: 4(\.0)? MB/);
  await row.getByRole('button', { name: 'Pause' }).click();
  hub.close();

  await page.getByRole('button', { name: 'Add a GGUF file' }).click();
  await page.getByLabel('Path of the file').fill(file);
  await page.getByRole('button', { name: 'Add model' }).click();
  await expect(page.getByRole('combobox', { name: 'Default model' })).toContainText('tiny');
  const plain = join(studio.home, 'chat-only.gguf');
  writeTinyGguf(plain, ['Hello'], { template: '{{ messages[-1].content }}' });
  await page.getByRole('button', { name: 'Add a GGUF file' }).click();
  await page.getByLabel('Path of the file').fill(plain);
  await page.getByRole('button', { name: 'Add model' }).click();
  const marked = page.getByRole('listitem').filter({ hasText: 'Cannot call tools' });
  await expect(marked).toContainText('chat-only');
  await marked.scrollIntoViewIfNeeded();
  await studio.review('models');
  await studio.command('Test Desk');
  await say(page, 'Hi');
  await expect(page.getByRole('log', { name: 'Conversation' })).toContainText('Hello world');
});
