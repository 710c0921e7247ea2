import { expect, it } from 'vitest';
import { editableStudio } from '#testing/editing.ts';
import { settled } from '#testing/evals.ts';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';

const AGENT = { kind: 'agent', id: 'helper' } as const;
const FILES = {
  ...agentFiles('helper', { model: 'dry-run', bundles: ['tax'] }),
  ...bundleFiles('tax', { cases: [{ id: 'vat', input: 'The rate?', expect: [{ contains: '19%' }] }] }),
};

it('takes an agent’s threads and results to its new id, and back on undo', async () => {
  const { api, edit } = editableStudio(FILES);
  const thread = await api.threads.create({ agent: 'helper' });
  const run = await api.evals.start({ agent: 'helper', plan: 'baseline' });
  await settled(() => api.evals.run(run));

  await edit({ op: 'rename', target: AGENT, id: 'clerk' });
  expect(await api.threads.list({ agent: 'clerk' })).toMatchObject([{ id: thread.id }]);
  expect(await api.evals.cards()).toMatchObject({ clerk: { id: run.id, stale: [] } });

  await api.workspace.undo();
  expect(await api.threads.list({ agent: 'helper' })).toMatchObject([{ id: thread.id }]);
  expect(await api.evals.cards()).toMatchObject({ helper: { id: run.id } });
});

it('leaves a bundle off in the threads that switched it off, also after undo', async () => {
  const { api, edit } = editableStudio(FILES);
  const off = await api.threads.create({ agent: 'helper', options: { without: ['tax-law', 'tax'] } });
  const plain = await api.threads.create({ agent: 'helper' });
  const optionsOf = async ({ id }: { id: string }) =>
    (await api.threads.list({ agent: 'helper' })).find((thread) => thread.id === id)?.options;

  await edit({ op: 'rename', target: { kind: 'bundle', id: 'tax' }, id: 'rates' });
  expect(await optionsOf(off)).toEqual({ without: ['tax-law', 'rates'] });
  expect(await optionsOf(plain)).toEqual({});

  await api.workspace.undo();
  expect(await optionsOf(off)).toEqual({ without: ['tax-law', 'tax'] });
});

it('keeps waivers in force, and changes nothing else in their file', async () => {
  const waivers = (agent: string, bundle: string) => `# Agreed in review
waivers:
  - { agent: ${agent}, reason: harm:mail+${bundle}:tax-law, note: tax and helper }
  - { agent: other, reason: regression:2:${bundle}, note: Known }
`;
  const { edit, read } = editableStudio({ ...FILES, 'waivers.yaml': waivers('helper', 'tax') });
  await edit({ op: 'rename', target: AGENT, id: 'clerk' });
  await edit({ op: 'rename', target: { kind: 'bundle', id: 'tax' }, id: 'rates' });
  expect(read('waivers.yaml')).toBe(waivers('clerk', 'rates'));
});
