import type { Page } from '@playwright/test';
import type { Script } from '#testing/scripted-server.ts';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';

const text = { type: 'string' };
const input = (properties: object) => ({ type: 'object', properties, required: Object.keys(properties) });

/** An agent with a tool of each kind that a thread shows differently. */
export const DESK = {
  ...agentFiles('desk', {
    name: 'Desk',
    prompt: 'You help a small firm with its invoices.',
    bundles: ['tax', 'files', 'checking', { use: 'mail', load: 'on-demand' }],
  }),
  ...bundleFiles('tax', {
    name: 'Tax rates',
    instructions: 'Look up every rate. Never quote one from memory.',
    tools: [{ name: 'get_rate', kind: 'canned', input: input({ tax: text }), replies: [{ result: { rate: '19%' } }] }],
  }),
  ...bundleFiles('files', { name: 'Files', tools: [{ kind: 'files', folder: 'files' }, { kind: 'ask' }] }),
  'bundles/files/files/invoice.md': '# Invoice 00417\n\nNet: 1,000 EUR\nVAT: 16%\n',
  ...bundleFiles('checking', {
    name: 'Checking',
    tools: [{ name: 'checker', kind: 'subagent', prompt: 'You check rates.', bundles: ['tax'] }],
  }),
  ...bundleFiles('mail', {
    name: 'Mail',
    summary: 'Sends mail.',
    tools: [{ name: 'send_mail', kind: 'canned', effect: 'external', input: input({ to: text, subject: text }) }],
  }),
};

const rate = { name: 'get_rate', arguments: { tax: 'vat' } };
const read = { name: 'read_file', arguments: { path: 'invoice.md' } };
const edit = { name: 'edit_file', arguments: { path: 'invoice.md', old: '16%', new: '19%' } };

const STEPS = {
  Correct: [
    { calls: [edit] },
    { calls: [read, rate, { name: 'checker', arguments: { task: 'Check the VAT rate' } }] },
    { calls: [edit] },
    { text: 'The invoice now says **19%**. <img src="https://example.invalid/x.png"><b>raw</b>' },
  ],
  Mail: [
    { calls: [{ name: 'ask_user', arguments: { question: 'Who should get it?', options: ['Billing', 'Sales'] } }] },
    { calls: [{ name: 'load_bundle', arguments: { id: 'mail' } }] },
    { calls: [{ name: 'send_mail', arguments: { to: 'billing@example.com', subject: 'Invoice 00417' } }] },
    { text: 'Sent to billing.' },
  ],
  Hurry: [{ error: { status: 429 }, headers: { 'retry-after': '50' } }],
  Ramble: [{ text: 'Once upon a time', hang: true }],
};

/** Follows the steps for the first word of the message. Otherwise it looks the rate up if it can, and quotes it. */
export const deskScript: Script = ({ user, tools, toolResults }) => {
  const usage = { input: 900 + 150 * toolResults.length, cached: toolResults.length > 0 ? 768 : 0, output: 24 };
  const steps = Object.entries(STEPS).find(([word]) => user.startsWith(word))?.[1];
  let done = 0;
  const step = steps?.find(
    (candidate) => (done += 'calls' in candidate ? candidate.calls.length : 1) > toolResults.length,
  );
  if (step) return { ...step, usage, delay: 40 };
  if (!tools.includes('get_rate')) return 'From memory, 16%.';
  return toolResults[0] ? `The rate is ${/\d+%/.exec(toolResults[0].text)?.[0]}.` : { calls: [rate], delay: 40 };
};

export async function say(page: Page, message: string): Promise<void> {
  const box = page.getByRole('textbox', { name: 'Message', exact: true });
  await box.fill(message);
  await box.press('Enter');
}
