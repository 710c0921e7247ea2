import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { prepareAgent } from '#runtime/harness/prepare.ts';
import { chooseRealModel } from '#runtime/models/ask-json.ts';
import { runTrial } from '#runtime/run/trial.ts';
import { NOT_CITED } from '#shared/exchange/onboarding.ts';
import { siteName, sourceStage } from '#shared/exchange/sourcing.ts';
import type { Cap } from '#shared/jobs/job.ts';
import { defined } from '#testing/defined.ts';
import { DEPOT_SITE, REUSE, sourcingScript } from '#testing/depot-site.ts';
import { DEPOTS } from '#testing/onboarding-script.ts';
import { scriptedConnection } from '#testing/scripted-model.ts';
import { localServer } from '#testing/tools.ts';
import { htmlPage, serveSite, type SitePages } from '#testing/web-site.ts';
import { runningOf } from '../../jobs/control.ts';
import { blobsOf } from '../../store/stored-blobs.ts';
import { freezeConfig } from '../../workspace/freeze.ts';
import { runnableConfig } from '../../workspace/runnable-config.ts';
import { toolEnvironmentOf } from '../../workspace/tool-environment.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { verified } from './pre-review.ts';

async function proposed(script: Omit<Parameters<typeof sourcingScript>[0], 'sites'> = {}, pages: SitePages = {}) {
  const [site, second] = [
    await localServer(serveSite({ ...DEPOT_SITE, ...pages })),
    await localServer(serveSite(DEPOT_SITE)),
  ];
  const setup = await scriptedConnection(
    sourcingScript({ sites: [`${site.url}/depots`, site.host, '*.example.test', second.host], ...script }),
  );
  const { studio, api } = setup;
  const workspace = workspaceOf(studio);
  const agent = { kind: 'agent', id: 'desk' } as const;
  await workspace.edit('Add', [
    { op: 'create', target: agent, fields: { name: 'Desk', prompt: 'You are the depot desk.' } },
  ]);
  const { sourcing } = api.exchange;
  const { need } = await sourcing.propose({
    name: 'Gate codes',
    text: 'Gate codes of depots',
    agent: 'desk',
    model: 'default',
  });
  const settled = async (at = 0) => {
    await Promise.all([...runningOf(studio).values()].map(({ done }) => done));
    return defined((await sourcing.board())[0]?.sources[at]);
  };
  await settled();
  const tested = async ({ at = 0, questions = 8, cap }: { at?: number; questions?: number; cap?: Cap } = {}) => {
    const ref = { need, site: (await settled(at)).site };
    await sourcing.preReview(ref);
    await settled();
    await sourcing.test({ ...ref, questions, cap, signOff: 'Checked.' });
    return settled(at);
  };
  return { ...setup, workspace, agent, sourcing, site, second, ref: { need, site: site.host }, settled, tested };
}

describe('from a need to a live source', () => {
  it('fetches nothing before the agreement, only the rules before the sign-off, and quotes the terms', async () => {
    const { sourcing, site, second, ref, settled } = await proposed();
    expect((await sourcing.board())[0]?.sources.map((one) => [one.site, sourceStage(one)])).toEqual([
      [site.host, 'proposed'],
      [second.host, 'proposed'],
    ]);
    await expect(sourcing.test({ ...ref, questions: 5, signOff: '' })).rejects.toThrow('needs a pre-review');
    expect(site.requests).toEqual([]);
    await sourcing.preReview(ref);
    expect((await settled()).review?.found).toMatchObject({
      advice: 'go',
      robots: DEPOT_SITE['/robots.txt'],
      quotes: [{ quote: REUSE, page: `${site.url}/terms` }],
    });
    await expect(sourcing.test({ ...ref, questions: 5 })).rejects.toThrow('must sign');
    expect(site.requests.map(({ url }) => url)).toEqual(['/robots.txt', '/', '/terms']);
    expect(second.requests).toEqual([]);
  });

  it('makes each accepted site a value of one bundle, whose cases replay with no request', async () => {
    const { tested, site, second, workspace, agent, studio, api } = await proposed({
      quirks: { Arden: 'knows', Corfe: 'wrong' },
    });
    expect((await tested()).decision).toMatchObject({ verdict: 'accepted', by: 'test' });
    await tested({ at: 1 });
    const { bundles, agents } = await workspace.load();
    expect(bundles.map(({ parameters }) => parameters.source)).toMatchObject([
      { options: [site.host, second.host], default: site.host },
    ]);
    expect(agents[0]?.bundles).toEqual([]);
    const cases = (await workspace.suite({ kind: 'bundle', id: 'gate-codes' }))?.cases ?? [];
    expect(cases).toHaveLength(14);
    expect(cases.find(({ input }) => String(input).includes('Dent'))).toMatchObject({
      when: { source: site.host },
      expect: [{ retrieves: site.host }, { cites: site.host }, { answer: '4103' }],
      generated: { source: `${site.url}/depots/Dent` },
    });
    expect((await api.tools.consents()).map(({ state }) => state)).toEqual(['granted']);

    await workspace.edit('Use', [
      { op: 'set', target: agent, field: 'bundles', value: [{ use: 'gate-codes', with: { source: second.host } }] },
    ]);
    const snapshot = await freezeConfig(studio, runnableConfig(await workspace.load(), 'desk'));
    const prepared = await prepareAgent(toolEnvironmentOf(studio), snapshot, { blobs: blobsOf(studio) });
    const asked = second.requests.length;
    const trial = await runTrial({
      variant: prepared.variant(),
      model: await chooseRealModel(studio.host, 'default'),
      turns: ['Dent?'],
    });
    expect(JSON.stringify(trial.events)).toContain(`${second.url}/depots/Dent`);
    expect([trial.hasReadLive, second.requests.length]).toEqual([false, asked]);
  });

  it('asks for a redo where the agent reads a source and never cites it, and writes nothing', async () => {
    const { tested, root } = await proposed({ cites: false });
    const { decision, test } = await tested({ questions: 5 });
    expect([decision?.verdict, decision?.reasons[1]]).toEqual(['redo', expect.stringContaining('did not cite')]);
    expect(test?.candidates[0]).toMatchObject({
      reason: NOT_CITED,
      wasRetrieved: true,
      calls: [expect.stringContaining('gate_codes_search')],
    });
    expect(existsSync(join(root, 'bundles'))).toBe(false);
  });

  it('asks for a redo where the agent turns to another of its tools, and not to the source', async () => {
    const quirks = Object.fromEntries(DEPOTS.map((depot) => [depot, 'wrong' as const]));
    const { tested, workspace, agent } = await proposed({ quirks });
    const tools = [{ kind: 'canned', name: 'ask_colleague', input: { type: 'object' } }];
    await workspace.edit('Add', [
      { op: 'create', target: { kind: 'bundle', id: 'colleague' }, fields: { name: 'Colleague', tools } },
      { op: 'set', target: agent, field: 'bundles', value: [{ use: 'colleague' }] },
    ]);
    const { decision } = await tested({ questions: 5 });
    expect([decision?.verdict, decision?.reasons[1]]).toEqual(['redo', expect.stringContaining('never searched')]);
  });

  it('rejects a source whose questions stay wrong after a search, and counts none that misses its own answer', async () => {
    const { tested } = await proposed({ quirks: { Arden: 'wrong', Brill: 'wrong', Corfe: 'misreads' } });
    const { decision, test } = await tested();
    expect([decision?.verdict, decision?.reasons[0]]).toEqual(['rejected', '5 of 7 cases passed; 80% is needed.']);
    expect(test?.candidates.find(({ question }) => question.includes('Corfe'))?.outcome).toBe('discarded');
  });

  it('redoes a round that left too few questions, and waits only for a case that decides', async () => {
    const { tested, sourcing, ref, settled } = await proposed({
      quirks: { Dent: 'invents', Eyam: 'vague', Brill: 'wrong' },
    });
    const { test, decision } = await tested({ questions: 5 });
    expect([test?.wasRedone, test?.candidates.length, decision]).toEqual([true, 9, undefined]);
    const index = defined(test).candidates.findIndex(({ outcome }) => outcome === 'unclear');
    await sourcing.reviewCase({ ...ref, index, outcome: 'passed' });
    expect((await settled()).decision?.verdict).toBe('accepted');
  });

  it('stops at the cap and goes on from there', async () => {
    const { tested, api, settled } = await proposed();
    const { test, decision } = await tested({ questions: 5, cap: { tokens: 1500 } });
    expect([test?.job.halt?.cause, decision]).toEqual(['cap', undefined]);
    await api.jobs.resume({ id: defined(test).job.id, cap: null });
    expect((await settled()).decision?.verdict).toBe('accepted');
  });

  it('cannot sign off a site whose robots rules shut it out', async () => {
    const { tested, settled, site } = await proposed({}, { '/robots.txt': 'User-agent: *\nDisallow: /' });
    await expect(tested()).rejects.toThrow('needs a pre-review');
    expect((await settled()).review?.found).toMatchObject({
      advice: 'stop',
      doubts: [expect.stringContaining('robots rules')],
    });
    expect(site.requests).toHaveLength(1);
  });

  it('quotes a rule on robots with the words that lead into it, though the model passes it over', async () => {
    const terms = `<p>${REUSE}</p><p>You agree not to:</p><ul><li>Use any spider</li></ul>`;
    const { sourcing, ref, settled } = await proposed({}, { '/terms': htmlPage('Terms', terms) });
    await sourcing.preReview(ref);
    expect((await settled()).review?.found).toMatchObject({
      advice: 'unclear',
      quotes: [{ quote: REUSE }, { quote: 'You agree not to: … Use any spider' }],
    });
  });

  it.each([
    ['go', 'allows', `“${REUSE}”`, [], 'go'],
    ['go', 'allows', REUSE, ['Only the start was read.'], 'unclear'],
    ['go', 'forbids', REUSE, [], 'unclear'],
    ['go', 'allows', 'All are welcome.', [], 'unclear'],
    ['go', 'allows', 'Copying is always allowed.', [], 'unclear'],
    ['go', 'allows', 'may', [], 'unclear'],
    ['stop', 'forbids', 'Copying is always forbidden.', [], 'unclear'],
    ['stop', 'allows', REUSE, [], 'unclear'],
    ['stop', 'forbids', 'if you link to them', ['Only the start was read.'], 'stop'],
  ] as const)('takes “%s” with %s: “%s” and the doubts %j as %s', (advice, effect, quote, doubts, expected) => {
    const clauses = [
      { page: 'terms', quote: REUSE },
      { page: 'front', quote: 'All are welcome.' },
    ];
    const rules = { site: 'a.example', robots: '', termsPages: ['terms'], clauses, doubts: [...doubts] };
    const found = verified({ advice, summary: '', first: { quote, effect }, second: { quote: '', effect } }, rules);
    expect(found.advice).toBe(expected);
    expect(clauses).toEqual(expect.arrayContaining(found.quotes.map(({ page, quote }) => ({ page, quote }))));
  });

  it('takes one plain site from what a person or a model writes', () => {
    const written = [
      ' HTTPS://WWW.A.example/x ',
      'http://a.example',
      'a.example:8443',
      '*.a.example',
      'a.example,b.example',
      'me@a.example',
      'the tax office',
      'ftp://a.example',
    ];
    expect(written.map(siteName).filter(Boolean)).toEqual(['www.a.example', 'http://a.example', 'a.example:8443']);
  });
});
