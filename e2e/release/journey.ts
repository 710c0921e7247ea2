import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import type { Api } from '#shared/api/contract.ts';
import { eventsOf } from '#shared/runs/events.ts';
import { buildDocx, buildPdf } from '#testing/documents.ts';
import { type Script, startScriptedServer } from '#testing/scripted-server.ts';
import { writeTinyGguf } from '#testing/tiny-gguf.ts';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';
import type { StudioDriver } from '../support/fixture.ts';
import { say } from '../support/threads.ts';

const FILES = {
  ...agentFiles('probe', { name: 'Probe', prompt: 'Never use bullet points.', bundles: ['probes'] }),
  ...bundleFiles('probes', {
    instructions: 'Always use bullet points.',
    tools: [
      { name: 'search', kind: 'knowledge', folder: 'documents' },
      { name: 'multiply', kind: 'script', code: 'return args.a * args.b', timeout: 60 },
    ],
    cases: [{ id: 'product', input: 'Look', expect: [{ matches: '71\\d+' }] }],
  }),
  // Without PDF.js's character maps this page has no text.
  'bundles/probes/documents/lease.pdf': buildPdf(['合同期限三年']),
  'bundles/probes/documents/notice.docx': buildDocx(['The notice period is 75 days.']),
};

const CALLS = [
  { name: 'search', arguments: { query: '合同期限' } },
  { name: 'search', arguments: { query: 'notice period' } },
  { name: 'multiply', arguments: { a: 7919, b: 9001 } },
];

const quoteResults: Script = ({ toolResults }) => {
  if (toolResults.length === 0) return { calls: CALLS };
  return toolResults.map(({ text }) => /三年|75 days|71278919/.exec(text)?.[0] ?? text).join(', ');
};

async function answerOfBuiltInModel(api: Api, folder: string): Promise<string | undefined> {
  const path = join(folder, 'tiny.gguf');
  writeTinyGguf(path, ['Hello', ' world'], { hungry: true });
  await api.models.addFile({ path });
  const { id } = await api.threads.create({ agent: 'probe', options: { model: 'built-in/tiny', without: ['probes'] } });
  await api.threads.send({ id, text: 'Hi' });
  await expect.poll(async () => (await api.threads.get({ id })).status).not.toBe('running');
  const ending = eventsOf(await api.threads.events({ id }), 'completion').at(-1);
  return ending?.error ?? ending?.output;
}

/** In an open starter workspace, uses what packing most easily breaks: workers, native modules and data files. */
export async function useEveryPart(studio: StudioDriver, page: Page, api: Api): Promise<void> {
  const server = await startScriptedServer(quoteResults);
  server.connect(studio.home);
  await expect(page.getByRole('group', { name: 'Agent Assistant', exact: true })).toBeVisible();
  studio.write(FILES);
  await expect(page.getByRole('group', { name: 'Agent Probe', exact: true })).toContainText('1 conflict');

  await page.getByRole('button', { name: 'Search and commands' }).click();
  await page.keyboard.type('Test Probe');
  await page.getByRole('option', { name: 'Test Probe' }).click();
  await say(page, 'Look');
  await expect(page.getByRole('log', { name: 'Conversation' })).toContainText('三年, 75 days, 71278919');

  const run = await api.evals.start({ agent: 'probe', plan: 'baseline', trials: 1 });
  await expect.poll(() => api.evals.run(run)).toMatchObject({ status: 'completed', suites: [{ score: 1 }] });
  expect(await answerOfBuiltInModel(api, studio.home)).toBe('Hello world');
  await server.close();
}
