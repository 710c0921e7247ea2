import { expect, it } from 'vitest';
import { call, inTurn, testThread } from '#testing/threads.ts';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';

const bind = { customer: 'customer' };
const TABLE = 'id,customer,note\nA1,C-2,secret';
const GUARDED: [what: string, path: string, content: string, settings: { records?: object; tools?: object[] }][] = [
  ['a store', 'db.csv', TABLE, { records: { shop: './files/db.csv' } }],
  ['a store’s folder', 'db/orders.csv', TABLE, { records: { shop: 'files/db' } }],
  ['a bound table', 't.csv', TABLE, { tools: [{ kind: 'table', name: 't', file: 'files/t.csv', bind }] }],
  [
    'a filtered table',
    't.csv',
    TABLE,
    { tools: [{ kind: 'table', name: 't', file: 'files/t.csv', filter: { customer: 'C-1' } }] },
  ],
  [
    'bound documents',
    'letters/a.md',
    '---\ncustomer: C-2\n---\nsecret',
    { tools: [{ kind: 'knowledge', name: 'letters', folder: 'files/letters', bind }] },
  ],
];

it.each(GUARDED)('keeps %s from the tools that read the folder around it', async (_what, path, content, settings) => {
  const readers = [
    { kind: 'files', folder: 'files' },
    { kind: 'knowledge', name: 'search', folder: 'files' },
  ];
  const thread = await testThread(
    {
      ...agentFiles('a', { bundles: ['b'] }),
      ...bundleFiles('b', { ...settings, tools: [...readers, ...(settings.tools ?? [])] }),
      [`bundles/b/files/${path}`]: content,
      'bundles/b/files/open.md': 'No secret.',
    },
    inTurn(call('list_files', {}), call('search', { query: 'secret' })),
  );
  const [listed, found] = (await thread.say('Go')).results.map(({ result }) => result);
  expect(listed?.payload).toMatchObject({ files: [{ path: 'open.md' }] });
  expect(found?.sources?.map(({ location }) => location)).toEqual(['bundles/b/files/open.md']);
});

it('keeps a bundle’s expected answers out of the file area', async () => {
  const thread = await testThread(
    {
      ...agentFiles('a', { bundles: ['b'] }),
      ...bundleFiles('b', { tools: [{ kind: 'files', folder: '.' }] }),
      'bundles/b/evals.yaml': 'cases: []',
    },
    inTurn(call('read_file', { path: 'evals.yaml' })),
  );
  expect((await thread.say('Go')).results[0]?.result.error).toContain('There is no file');
});

it('does not offer a store as a reference file', async () => {
  const thread = await testThread(
    {
      ...agentFiles('a', { bundles: ['b'] }),
      ...bundleFiles('b', { records: { shop: 'references/db.csv' } }),
      'bundles/b/references/db.csv': TABLE,
      'bundles/b/references/open.md': 'No secret.',
    },
    inTurn(),
  );
  await thread.say('Go');
  expect(JSON.stringify(thread.server.requests[0]?.body).match(/(?<=references\/)(open|db)/g)).toEqual(['open']);
});
