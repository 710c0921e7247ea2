import { expect, it } from 'vitest';
import { testServer } from '#testing/scripted-model.ts';
import { testStudio } from '#testing/studio.ts';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';

const BEFORE = 'Park the van behind gate 4.';
const EDIT = {
  target: { kind: 'bundle' as const, id: 'tea' },
  before: BEFORE,
  text: `${BEFORE}\n\nSweeten the tea with honey.`,
};
const ON = { model: 'default', cap: { tokens: 10_000 } };

async function kitchen() {
  const server = await testServer(({ user }) => {
    const { pairs } = JSON.parse(user) as { pairs: { id: number }[] };
    const clashing = pairs.filter((pair) => /vegan.*honey/.test(JSON.stringify(pair)));
    const claim = { kind: 'implied', reason: 'Honey is not vegan.', request: 'Tea, please' };
    return JSON.stringify({ conflicts: clashing.map(({ id }) => ({ id, ...claim })) });
  });
  const { api, host } = testStudio({
    ...agentFiles('chef', { bundles: ['tea'], prompt: 'Our tea is vegan.\n\nInvoices go to the accountant.' }),
    ...bundleFiles('tea', { instructions: BEFORE }),
  });
  server.connect(host.home);
  return { api: api.conflicts, server };
}

it('sends nothing until it is switched on, and cannot be on without a cap that it can keep', async () => {
  const { api, server } = await kitchen();
  await expect(api.setAsYouWrite({ ...ON, cap: {} })).rejects.toThrow();
  await expect(api.setAsYouWrite({ ...ON, cap: { cost: 1 } })).rejects.toThrow('no known price');
  await api.reviewEdit(EDIT);
  expect([(await api.asYouWrite()).setting, server.requests]).toEqual([null, []]);
});

it('sends a changed sentence with its neighbours in meaning, once, and marks what the model finds', async () => {
  const { api, server } = await kitchen();
  await api.setAsYouWrite(ON);
  await Promise.all([api.reviewEdit(EDIT), api.reviewEdit(EDIT)]);
  expect(server.requests.map(({ user }) => user)).toEqual([expect.not.stringMatching(/van|Invoices/)]);
  expect(await api.findings({ drafts: [EDIT] })).toMatchObject([
    {
      severity: 'conflict',
      source: 'model',
      example: 'Tea, please',
      places: [{}, { text: 'Sweeten the tea with honey.' }],
    },
  ]);
  expect(await api.findings({})).toEqual([]);
});

it('stops at the day’s cap', async () => {
  const { api, server } = await kitchen();
  await api.setAsYouWrite(ON);
  await api.reviewEdit(EDIT);
  const { tokens } = (await api.asYouWrite()).spentToday;
  await api.setAsYouWrite({ ...ON, cap: { tokens: tokens + 10 } });
  await expect(api.reviewEdit({ ...EDIT, text: 'Serve the tea with milk.' })).rejects.toThrow('could pass the cap');
  expect([server.requests.length, (await api.asYouWrite()).spentToday.tokens]).toEqual([1, tokens]);
});
