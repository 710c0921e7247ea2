import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { numbersIn } from '#shared/checks/text/numbers.ts';
import { containsText } from '#shared/checks/text/words.ts';
import { resolveConfig } from '#shared/config/resolve.ts';
import { entryOf } from '#shared/evals/checks.ts';
import { isSubset } from '#shared/json.ts';
import { taskMessage, taskWarnings } from '#shared/present/tasks.ts';
import { eventsOf } from '#shared/runs/events.ts';
import { type Case, turnsOf } from '#shared/workspace/suite.ts';
import { calling } from '#testing/releases.ts';
import { testServer } from '#testing/scripted-model.ts';
import { tempFolder, testStudio } from '#testing/studio.ts';
import { threadsOf } from '../threads/threads.ts';
import { workspaceOf } from '../workspace/workspace.ts';
import { createWorkspace } from './starter.ts';

const AGENTS = ['assistant', 'deep-research', 'embedded', 'support-desk'];

async function starter() {
  const root = join(tempFolder(), 'starter');
  createWorkspace(root, 'starter');
  const { studio, api } = testStudio(root);
  const files = workspaceOf(studio);
  const read = async (path: string) => (await files.data.read(path)).toString();
  const casesOf = async (kind: 'agent' | 'bundle', id: string) => (await files.suite({ kind, id }))?.cases ?? [];
  /** All that the bundles' tools can return to a case: the files it cites or, failing that, every file but the suite. */
  const dataFor = async (bundles: string[], { expect: checks }: Case) => {
    const paths = (await Promise.all(bundles.map((id) => files.data.list(`bundles/${id}`)))).flat();
    const cited = bundles.length === 1 ? checks.flatMap((check) => check.cites ?? check.retrieves ?? []) : [];
    const wanted = paths.filter((path) =>
      cited.length > 0 ? cited.some((part) => path.includes(part)) : !/(evals\.yaml|instructions\.md)$/.test(path),
    );
    const texts = wanted.map(async (path) =>
      path.endsWith('.csv') ? (await read(path)).replaceAll(',', ' | ') : read(path),
    );
    return (await Promise.all(texts)).join('\n');
  };
  return { studio, api, workspace: await files.load(), read, casesOf, dataFor };
}

/** The answers that stand in no file, worked out from those that do. */
async function computedAnswers(read: (path: string) => Promise<string>): Promise<Record<string, number>> {
  const figure = async (path: string, pattern: RegExp) =>
    Number(pattern.exec(await read(`bundles/${path}`))?.[1].replaceAll(',', ''));
  const dollar = await figure('expenses/references/exchange-rates.md', /USD \| ([\d.]+)/);
  const invoices = (await read('bundles/expenses/invoices.csv')).trim().split('\n').slice(1);
  expect(invoices.map((row) => row.split(',')[5]).sort()).toEqual([...Array(13).fill('EUR'), 'USD']);
  const total = (part: string) =>
    invoices
      .filter((row) => row.includes(part))
      .reduce((sum, row) => sum + Number(row.split(',')[4]) * (row.includes('USD') ? dollar : 1), 0);
  const afterCoupon = 1 - (await figure('mail/inbox/2027-03-15-inkwell-notice.md', /is (\d+)%/)) / 100;
  const annualValue = (contract: string) => figure('review-table/contracts.csv', RegExp(`${contract},.*?,.*?,(\\d+)`));
  const percent = async (path: string, lead: string) => (await figure(path, RegExp(`${lead} ([\\d.]+)%`))) / 100;
  return {
    'expenses/total-all': total('INV'),
    'expenses/total-unpaid': total('Unpaid'),
    'expenses/data-room': total('Redshank'),
    'expenses/total-courier': total(',Courier,'),
    'expenses/total-translation': total(',Translation,'),
    'expenses/total-travel': total(',Travel,'),
    'expenses/meals': 3 * (await figure('expenses/policy/travel.md', /allowance is (\d+)/)),
    'expenses/mileage': 250 * (await figure('expenses/policy/travel.md', /paid at ([\d.]+)/)),
    'mail/coupon-price': 400 * afterCoupon,
    'assistant/coupon-on-invoice': total('INV-2048') * afterCoupon,
    'assistant/surcharge-cost':
      (await annualValue('C-0101')) * (await percent('mail/inbox/2027-03-11-halden-surcharge.md', 'surcharge of')),
    'assistant/stamp-duty':
      (await figure('files/matters/orrery-foods/call-notes-2027-03-04.md', /agreed at ([\d,]+)/)) *
      (await percent('legal-sources/guidance/norvale/tax.md', 'shares is')),
    'embedded/penalty':
      (await annualValue('C-0110')) * (await percent('legal-sources/guidance/lanhai/contracts.md', 'exceed')),
  };
}

describe('the starter workspace', () => {
  it('loads with no problem, and gives every agent cases for each of its bundles', async () => {
    const { workspace, casesOf } = await starter();
    expect(workspace).toMatchObject({
      problems: [],
      broken: [],
      agents: [...AGENTS, 'clerk'].sort().map((id) => ({ id, model: 'default' })),
    });
    expect(workspace.bundles.length).toBeGreaterThanOrEqual(7);
    for (const agent of AGENTS) {
      expect(await casesOf('agent', agent)).not.toEqual([]);
      for (const { id, values } of resolveConfig(workspace, agent).bundles) {
        const applying = (await casesOf('bundle', id)).filter(({ when = {} }) => isSubset(when, values));
        expect(applying.length, `${agent}, ${id}`).toBeGreaterThanOrEqual(agent === 'support-desk' ? 4 : 20);
      }
    }
  });

  it('has no finding but the support desk’s clash and those that the over-eager sentence causes', async () => {
    const findings = await (await starter()).api.conflicts.findings({});
    const overEager = 'bundles/exhaustive-search/instructions.md';
    const summaries = findings.map(({ severity, places }) => [severity, ...places.map(({ file }) => file).sort()]);
    expect(summaries.sort()).toEqual([
      ['conflict', 'agents/embedded.md', overEager],
      ['conflict', 'bundles/drafting/instructions.md', overEager],
      ['conflict', overEager, 'bundles/mail/instructions.md'],
      ['conflict', 'bundles/order-changes/instructions.md', 'bundles/refunds/instructions.md'],
      ['warning', overEager],
    ]);
  });

  it('expects only what its data says or implies, and nothing that the question gives away', async () => {
    const { workspace, read, casesOf, dataFor } = await starter();
    const computed = await computedAnswers(read);
    const suites = [
      ...workspace.bundles.map(({ id }) => ({ kind: 'bundle' as const, id, bundles: [id] })),
      ...workspace.agents.map(({ id, bundles }) => ({
        kind: 'agent' as const,
        id,
        bundles: bundles.map(({ use }) => use),
      })),
    ];
    for (const { kind, id, bundles } of suites) {
      for (const testCase of await casesOf(kind, id)) {
        const name = `${id}/${testCase.id}`;
        const data = await dataFor(bundles, testCase);
        const asked = [...turnsOf(testCase), ...(testCase.answers ?? [])].join('\n');
        for (const { kind: check, value } of testCase.expect.map(entryOf)) {
          if (check === 'number' && name in computed) expect.soft(value, name).toBeCloseTo(computed[name], 6);
          else if (check === 'number') expect.soft(numbersIn(data).stated, name).toContain(value);
          if (check === 'number') expect.soft(numbersIn(asked).stated, name).not.toContain(value);
          if (check === 'contains' || check === 'answer') expect.soft(containsText(data, value), name).toBe(true);
          if (check === 'contains') expect.soft(asked.toLowerCase(), name).not.toContain(value.toLowerCase());
          if (check === 'matches') expect.soft(data, name).toMatch(RegExp(value, 'i'));
          if (check === 'file' && value.contains)
            expect.soft(containsText(`${data}\n${asked}`, value.contains), name).toBe(true);
          if (check === 'file' && value.not_contains)
            expect.soft(containsText(data, value.not_contains), name).toBe(true);
        }
      }
    }
  });

  it('has a support desk whose guards hold on its records, with cases that are sound', async () => {
    const { studio, api } = await starter();
    const order = { order: 'T-3102' };
    const refund = (amount: number): [string, object] => ['refund_order', { ...order, amount }];
    const script = calling(
      refund(23.8),
      ['find_order', { ...order, email: 'imke@sandoval.example' }],
      refund(1001),
      refund(24),
      refund(23.8),
    );
    (await testServer(script)).connect(studio.host.home);
    const { id } = await api.threads.create({ agent: 'support-desk' });
    await api.threads.send({ id, text: 'Refund my tea.' });
    await threadsOf(studio).settled(id);
    const results = eventsOf(await api.threads.events({ id }), 'tool-result');
    expect(results.map(({ guard, result }) => guard ?? result.status)).toEqual([
      'order',
      'success',
      'rule',
      'failure',
      'success',
    ]);
    expect((await api.evals.estimate({ agent: 'support-desk' })).problems).toEqual([]);
    expect((await api.tools.guards({ bundleId: 'refunds' })).enforced).toEqual(
      expect.arrayContaining([
        'refund_order runs only after find_order has succeeded with the same order.',
        'If amount is over 1000, refund_order is refused.',
      ]),
    );
  });

  it('has task cards that Dry run can start, each with a fitting tool that works', async () => {
    const { workspace, studio, api } = await starter();
    const tools: Record<string, string[]> = {};
    for (const agent of workspace.agents) {
      for (const task of agent.tasks ?? []) {
        expect(taskWarnings(task)).toEqual([]);
        const { id } = await api.threads.create({ agent: agent.id });
        await api.threads.send({ id, text: taskMessage(task, new Map()) });
        await threadsOf(studio).settled(id);
        const events = await api.threads.events({ id });
        expect.soft(eventsOf(events, 'tool-result').filter(({ result }) => result.status !== 'success')).toEqual([]);
        tools[task.title] = eventsOf(events, 'tool-call').map(({ tool }) => tool);
      }
    }
    expect(tools).toMatchObject({
      'Check a point of law': ['search_guidance'],
      'Catch up on a supplier': ['search_mail'],
      'Compare supplier contracts': ['lookup_contracts'],
      'Send a reminder': ['send_email'],
      'Track a parcel': expect.arrayContaining(['find_order']),
      'Scope a new question': expect.arrayContaining(['ask_user']),
      'Write a memo': expect.arrayContaining(['search_guidance', 'write_file']),
      查询澜海法规: ['search_guidance'],
    });
  });
});
