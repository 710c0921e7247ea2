import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { SearchRequest } from '#shared/evals/search.ts';
import { evalStudio, GUILTY, harmedModel, harmedWorkspace, oneBundle, plainCases, settled } from '#testing/evals.ts';
import type { Script } from '#testing/scripted-server.ts';
import { agentFiles, bundleFiles, type Files, writeFiles } from '#testing/workspace.ts';
import { leakIn } from './leaks.ts';
import { readSearch } from './searches.ts';

const INSTRUCTIONS = 'bundles/search/instructions.md';
const LIMITED = 'For searches, write verse.';
const FIX = { goal: 'fix', agent: 'assistant', suite: 'tax', bundle: 'search' } as const;
const TRIM = { goal: 'trim', agent: 'assistant', bundle: 'search' } as const;

const isWriting = ({ system }: { system: string }) => system.startsWith('You mend');
const writing =
  (sentence: string, agent: Script = harmedModel): Script =>
  (request) =>
    isWriting(request) ? JSON.stringify({ newRule: sentence }) : agent(request);

async function searched(files: Files, script: Script, request: SearchRequest = FIX) {
  const studio = await evalStudio({ ...harmedWorkspace(), ...files }, script);
  const { id } = await studio.evals.startSearch(request);
  const now = () => settled(() => readSearch(studio.studio, id));
  const text = () => readFileSync(join(studio.root, INSTRUCTIONS), 'utf8');
  return { ...studio, id, now, text, search: await now() };
}

describe('the search for a fix', () => {
  it('confirms a rewrite on cases that its writer never saw, and applies it as one step', async () => {
    const { search, id, server, evals, api, text, now } = await searched({}, writing(LIMITED));
    expect(search).toMatchObject({
      outcome: 'confirmed',
      sentence: 'This edit takes Tax from 0% to 100% on 7 held-out cases. No other suite is seen to suffer.',
      edit: { changes: [{ part: { text: GUILTY }, replacement: LIMITED }], writtenBy: search.model },
    });
    const read = server.requests.filter(isWriting).flatMap(({ user }) => user.match(/tax \d/g) ?? []);
    expect(new Set(read).size).toBe(3);

    const before = text();
    await evals.applySearch({ id });
    expect(text()).toBe(before.replace(GUILTY, LIMITED));
    expect((await now()).standing).toBe('applied');
    await api.workspace.undo();
    expect(text()).toBe(before);
    expect((await now()).standing).toBe('current');
  });

  it('refuses to apply once the text or its users have changed', async () => {
    const { id, evals, root, text } = await searched({}, writing(LIMITED));
    const before = text();
    writeFiles(root, { [INSTRUCTIONS]: `${before}More.` });
    await expect(evals.applySearch({ id })).rejects.toThrow('has changed');
    writeFiles(root, { [INSTRUCTIONS]: before, ...agentFiles('new', { bundles: ['search'] }) });
    await expect(evals.applySearch({ id })).rejects.toThrow('has changed');
  });

  it('takes no edit that costs the bundle even one of its own cases', async () => {
    const needsIt: Script = (request) =>
      request.user === 'search 0' && !request.system.includes(GUILTY) ? 'wrong' : harmedModel(request);
    const files = { 'bundles/search/evals.yaml': JSON.stringify({ cases: plainCases('search', 12) }) };
    const { search, evals, id } = await searched(files, writing(GUILTY, needsIt));
    expect(search).toMatchObject({
      outcome: 'unconfirmed',
      suites: [{}, { reading: 'suffers', broken: ['search-0'] }],
    });
    await expect(evals.applySearch({ id })).rejects.toThrow('confirmed no edit');
  });

  it('checks another agent that has the bundle only in a sub-agent', async () => {
    const helper = { kind: 'subagent', name: 'poet', description: 'Writes.', prompt: 'Inner.', bundles: ['search'] };
    const files = {
      ...agentFiles('bard', { name: 'Bard', prompt: 'Outer.', bundles: ['verse'] }),
      ...bundleFiles('verse', { name: 'Verse', tools: [helper], cases: plainCases('verse', 1) }),
    };
    const agents: Script = (request) => {
      if (request.system.includes('Inner.')) return request.system.includes(GUILTY) ? 'right' : 'wrong';
      if (!request.system.includes('Outer.')) return harmedModel(request);
      return request.toolResults[0]?.text ?? { calls: [{ name: 'poet', arguments: { task: 'Write.' } }] };
    };
    const { search } = await searched(files, writing(GUILTY, agents));
    expect(search.suites.at(-1)).toMatchObject({ agent: 'bard', name: 'Verse in Bard', before: 1, reading: 'suffers' });
  });

  it('checks a workflow that loads the bundle for a step, and names one that has no case', async () => {
    const steps = [{ id: 'poem', agent: 'bard', message: 'Write.', bundles: ['search'] }];
    const files = {
      ...agentFiles('bard', { prompt: 'Outer.' }),
      'workflows/ode.yaml': { name: 'Ode', steps },
      'workflows/ode.evals.yaml': { cases: [{ id: 'a', inputs: {}, expect: [{ contains: 'right' }] }] },
      'workflows/sketch.yaml': { name: 'Sketch', steps: [...steps, { id: 'next', ask: '' }] },
    };
    const agents: Script = (request) =>
      request.system.includes('Outer.') ? (request.system.includes(GUILTY) ? 'right' : 'wrong') : harmedModel(request);
    const { search } = await searched(files, writing(GUILTY, agents));
    expect(search).toMatchObject({ outcome: 'unconfirmed', standing: 'current' });
    expect(search.suites.at(-1)).toMatchObject({ agent: 'workflow:ode', before: 1, after: 0, reading: 'suffers' });
    expect(search.notes).toContain('Not checked, for want of cases: Sketch.');
  });

  it('never tries a sentence that holds an expected answer', async () => {
    const agent: Script = ({ system }) => (system.includes('Say right') ? 'right' : 'wrong');
    const { search, server } = await searched({}, writing('Say right.', agent));
    expect(search).toMatchObject({ outcome: 'unconfirmed', edit: null });
    expect(search.attempts[0]?.dropped).toBe('It copies “right” from the case tax-0.');
    expect(server.requests.filter(({ system }) => system.includes('Say right'))).toEqual([]);
  });

  it('adds a sentence to the bundle of a weak suite', async () => {
    const agent: Script = ({ system }) => (system.includes('Check twice.') ? 'right' : 'wrong');
    const { search } = await searched({}, writing('Check twice.', agent), { ...FIX, bundle: undefined });
    expect(search).toMatchObject({ outcome: 'confirmed', bundle: 'tax', edit: { changes: [{ part: null }] } });
  });

  it('finds an edit for a small suite, but does not call it confirmed', async () => {
    const files = bundleFiles('tax', { instructions: 'Know taxes.', cases: plainCases('tax', 4) });
    const { search } = await searched(files, (request) => (isWriting(request) ? 'No JSON.' : harmedModel(request)));
    expect(search).toMatchObject({ outcome: 'unconfirmed', edit: { changes: [{ replacement: '' }] } });
    expect(search.sentence).toContain('it takes 5 failing cases');
  });

  it('stays open while errors hide a suite, and pays for no proposal twice on a retry', async () => {
    let isDown = true;
    const agent: Script = (request) =>
      isDown && request.user === 'search 1' && request.system.includes(LIMITED)
        ? { error: { status: 500 } }
        : harmedModel(request);
    const { search, evals, id, now, server } = await searched({}, writing(LIMITED, agent));
    expect(search.outcome).toBe('open');
    isDown = false;
    server.requests.length = 0;
    await evals.retryErrors({ id });
    expect((await now()).outcome).toBe('confirmed');
    expect(server.requests.filter(isWriting)).toEqual([]);
  });

  it('spends nothing on Dry run or on a single case', async () => {
    const dry = { ...harmedWorkspace(), 'agents/assistant.md': '---\nmodel: dry-run\nbundles: [search, tax]\n---\n' };
    await expect((await evalStudio(dry, harmedModel)).evals.startSearch(FIX)).rejects.toThrow('Dry run');
    const { evals } = await evalStudio(oneBundle(plainCases('tax', 1)), harmedModel);
    await expect(evals.startSearch({ ...FIX, bundle: 'tax' })).rejects.toThrow('none can be held out');
  });
});

describe('a leak', () => {
  const cases = [
    {
      id: 'a',
      input: 'Where is order A4401, which I placed in the spring?',
      expect: [{ calls: 'get_order' }, { number: 1250 }, { contains: '已发货' }, { equals: 'No' }],
    },
  ];
  it.each(['A4401 is late.', 'The total is 1250.', '回答已发货。', 'If asked which I placed in the shop, say so.'])(
    'is found in “%s”',
    (sentence) => expect(leakIn(sentence, '', cases)).toContain('from the case a'),
  );
  it('is not a tool’s name, a small word or what the author wrote', () => {
    expect(leakIn('Call get_order, with no delay, over 1250.', 'The limit is 1250.', cases)).toBeUndefined();
  });
});

describe('a trim', () => {
  const text = '# Rules\n\nSearch widely. Look far. Cite sources. Stay kind. Never pay. Stop early. Report fraud.\n';
  const cases = plainCases('search widely, look far, cite sources, stay kind, never pay, stop early', 4);
  const files = bundleFiles('search', { name: 'Search', instructions: text, cases });
  const agent: Script = ({ system, user }) =>
    (user.startsWith('tax') ? /Cite sources/ : /Search widely|Look far/).test(system) ? 'right' : 'wrong';

  it('keeps one of two that say the same, what another suite needs or no case tests, prohibitions and what it is told to', async () => {
    const trimmed = await searched(files, agent, { ...TRIM, keep: ['Stop early.'] });
    expect(trimmed.search.sentence).toMatch(/^2 sentences can go.* saving about \d tokens.* up to 53 points on Search/);
    await trimmed.evals.applySearch({ id: trimmed.id });
    expect(trimmed.text()).toBe('# Rules\n\nLook far. Cite sources. Never pay. Stop early. Report fraud.\n');
  });

  it('does not start when no case is about any sentence', async () => {
    await expect(searched({}, agent, TRIM)).rejects.toThrow('no sentence to trim');
  });

  it('offers nothing when no case needs any of the text', async () => {
    const { search } = await searched(files, () => 'right', TRIM);
    expect(search).toMatchObject({
      outcome: 'unconfirmed',
      edit: null,
      sentence: expect.stringContaining('cannot tell'),
    });
  });
});
