import { describe, expect, it } from 'vitest';
import { eventsOf } from '#shared/runs/events.ts';
import { defined } from '#testing/defined.ts';
import type { ScriptedRequest } from '#testing/scripted-server.ts';
import { testStudio } from '#testing/studio.ts';
import { call, inTurn, testThread } from '#testing/threads.ts';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';
import { memoryBlobs } from '../base/blobs.ts';
import { hashOf } from '../base/hash.ts';
import { History } from './history.ts';

const canned = (name: string, result: unknown = 'ok') => ({ name, kind: 'canned', replies: [{ result }] });
const withTools = (...tools: object[]) => ({ ...agentFiles('a', { bundles: ['b'] }), ...bundleFiles('b', { tools }) });
const lastResult = ({ toolResults }: ScriptedRequest) => JSON.parse(toolResults.at(-1)?.text ?? '{}');

describe('on-demand bundles', () => {
  const lazy = (use: string) => ({ use, load: 'on-demand' });
  const workspace = {
    ...agentFiles('a', { prompt: 'Be brief.', bundles: [lazy('tax'), lazy('mail')] }),
    ...bundleFiles('tax', { summary: 'Tax rates.', instructions: 'Quote the source.', tools: [canned('get_rate')] }),
    ...bundleFiles('mail', { summary: 'Mail.', tools: [canned('inbox')] }),
    'bundles/tax/references/vat.md': 'Reduced rate: 7%',
  };

  it('are out of reach until loaded, and loading only appends', async () => {
    const script = inTurn(
      call('get_rate'),
      call('load_bundle', { id: 'mail' }),
      call('load_bundle', { id: 'tax' }),
      call('get_rate'),
    );
    const thread = await testThread(workspace, script);
    const { results } = await thread.say('Rate?');
    expect(results[0]).toMatchObject({ guard: 'unknown-tool', result: { error: expect.stringContaining('“tax”') } });
    expect(results[2]?.result.payload).toMatchObject({
      instructions: 'Quote the source.',
      references: ['tax/references/vat.md'],
    });
    expect(results[3]?.result.status).toBe('success');
    await thread.restart();
    await thread.say('More');
    const { requests } = thread.server;
    expect(new Set(requests.map(({ system }) => system)).size).toBe(1);
    expect(requests[0]?.system).not.toContain('Quote the source.');
    expect([requests[0]?.tools, requests.at(-1)?.tools]).toEqual([
      ['load_bundle'],
      ['load_bundle', 'inbox', 'get_rate', 'read_reference'],
    ]);
  });

  it('give their reference files, and no other file', async () => {
    const reference = (path: string) => call('read_reference', { path });
    const script = inTurn(
      call('load_bundle', { id: 'tax' }),
      reference('references/vat.md'),
      reference('../bundle.yaml'),
    );
    const { results } = await (await testThread(workspace, script)).say('Rate?');
    expect(results.slice(1).map(({ result }) => result)).toMatchObject([
      { payload: { text: 'Reduced rate: 7%' } },
      { status: 'failure' },
    ]);
  });

  it('count towards the first request only with their line in the directory', async () => {
    const { system, bundles, total } = await testStudio(workspace).api.threads.context({ agent: 'a' });
    expect(bundles[0]).toMatchObject({ id: 'tax', instructions: 6, schemas: 0 });
    expect(bundles[0]?.onDemand).toBeGreaterThan(15);
    expect(total).toBe(system + 6 + defined(bundles[1]).instructions);
  });
});

describe('an oversized result', () => {
  const log = `${'合同 line\n'.repeat(9000)}the NEEDLE is here`;

  it('is kept whole, and reaches the model in pages that add up to it', async () => {
    let pages = '';
    const thread = await testThread(withTools(canned('dump', log)), (request) => {
      const { artifacts, payload, next } = lastResult(request);
      pages += payload?.text ?? '';
      if (artifacts) return call('read_artifact', { id: artifacts[0].id.slice(0, 8) });
      return next ? call('read_artifact', next) : payload ? 'Read it.' : call('dump');
    });
    const { results } = await thread.say('Go');
    expect(JSON.parse(pages)).toEqual({ status: 'success', payload: log });
    expect(Math.max(...results.map(({ result }) => Buffer.byteLength(JSON.stringify(result))))).toBeLessThan(32_000);
    expect(thread.server.requests.slice(0, 2).map(({ tools }) => tools)).toEqual([
      ['dump'],
      ['dump', 'read_artifact', 'search_artifact'],
    ]);
  });

  it('can be searched, while other stored content stays out of reach', async () => {
    const id = hashOf(JSON.stringify({ status: 'success', payload: log }));
    const script = inTurn(
      call('dump'),
      call('search_artifact', { id, text: 'needle is' }),
      call('read_artifact', { id: hashOf('private') }),
    );
    const thread = await testThread(withTools(canned('dump', log)), script);
    const other = await thread.api.create({ agent: 'a' });
    await thread.api.writeFile({ id: other.id, path: 'secret.txt', text: 'private', base: null });
    const { results } = await thread.say('Go');
    expect(results.slice(1).map(({ result }) => result)).toMatchObject([
      { payload: { matches: [{ text: expect.stringContaining('the NEEDLE is here') }] } },
      { status: 'failure' },
    ]);
  });
});

describe('a long thread', () => {
  it('unloads its oldest results before the window fills, and can read them again', async () => {
    const thread = await testThread(withTools(canned('page', 'word '.repeat(6000))), (request) => {
      const moved = request.toolResults.map(({ text }) => JSON.parse(text)).find(({ artifacts }) => artifacts);
      if (lastResult(request).payload?.text) return 'Done.';
      return moved ? call('read_artifact', { id: moved.artifacts[0].id }) : call('page');
    });
    const { events, results, status } = await thread.say('Go');
    expect(status).toBe('completed');
    expect(eventsOf(events, 'unload')[0]?.results[0]).toBe(results[0]?.id);
    expect(results.at(-1)?.result.payload).toMatchObject({ text: expect.stringContaining('word word') });
    const sizes = eventsOf(events, 'model-call').map(({ context }) =>
      context.reduce((sum, { tokens }) => sum + tokens, 0),
    );
    expect(Math.max(...sizes)).toBeLessThan(128_000 * 0.75);
  });
});

describe('attachments', () => {
  it('land in the sandbox and can be read even without file tools', async () => {
    const thread = await testThread(withTools(), inTurn(call('read_artifact', { id: 'terms.txt' })));
    const attachments = [{ name: '../terms.txt', mediaType: 'text/plain', base64: btoa('Net 30') }];
    await thread.api.send({ id: thread.id, text: 'Terms?', attachments });
    expect((await thread.settled()).results[0]?.result.payload).toMatchObject({ text: 'Net 30' });
    expect(await thread.files()).toMatchObject([{ path: 'terms.txt', by: 'user' }]);
  });

  it.each([true, false])('that are images go to the model if it takes them: %s', (takesImages) => {
    const blobs = memoryBlobs();
    const history = new History(blobs, takesImages);
    const attachments = [{ id: blobs.put('PNG'), name: 'scan.png', mediaType: 'image/png', bytes: 3 }];
    history.addMessage({ id: 'e1', parent: null, time: 0, type: 'message', role: 'user', text: 'See', attachments });
    const sent = JSON.stringify(history.items());
    expect(sent.includes(`data:image/png;base64,${btoa('PNG')}`)).toBe(takesImages);
    expect(sent.includes('which this model cannot see')).toBe(!takesImages);
  });
});

describe('a search that is too large for the model', () => {
  it('gives fewer passages, each whole, and the rest on the next page', async () => {
    const sections = Array.from({ length: 20 }, (_, at) => `# 第${at}条\n\n${'合同的期限为三年。'.repeat(100)}`);
    const files = {
      ...withTools({ kind: 'knowledge', name: 'search', folder: 'law' }),
      'bundles/b/law/code.md': sections.join('\n\n'),
    };
    const asked = { query: '合同', limit: 20 };
    const thread = await testThread(files, (request) => {
      if (request.toolResults.length === 0) return call('search', asked);
      const { next } = lastResult(request);
      return next ? call('search', next) : 'Done.';
    });
    const pages = (await thread.say('期限？')).results.map(({ result }) => result);
    expect(pages.map(({ artifacts }) => artifacts)).toEqual([undefined, undefined]);
    const passages = pages.flatMap(({ sources = [] }) => sources.map(({ passage }) => passage));
    expect(passages.toSorted()).toEqual(sections.toSorted());
  });
});
