import { expect, it } from 'vitest';
import { toolEnvironmentOf } from '#engine/workspace/tool-environment.ts';
import { testStudio } from '#testing/studio.ts';
import { localServer } from '#testing/tools.ts';
import { bundleFiles } from '#testing/workspace.ts';
import { secretsOf } from '../host/secrets.ts';
import { findSecret } from './find-secret.ts';

const KEY = { BUNDLE_STUDIO_SECRET_KEY: 'CANARY-123' };
const tool = (url: string, more = {}) => ({
  name: 'h',
  kind: 'http',
  url,
  headers: { 'X-Key': { secret: 'key', ...more } },
});

async function twoServices(env: (first: string) => object, more = {}) {
  const servers = [await localServer(), await localServer()] as const;
  const files = {
    ...bundleFiles('b0', { tools: [tool(servers[0].url, more)] }),
    ...bundleFiles('b1', { tools: [tool(servers[1].url, more)] }),
  };
  const { api } = testStudio(files, { trustAll: true, env: { ...KEY, ...env(servers[0].url) } });
  return {
    call: (at: number) => api.tools.try({ bundleId: `b${at}`, index: 0, name: 'h', arguments: {}, session: '' }),
    keysSent: () => servers.map(({ requests }) => requests.map(({ headers }) => headers['x-key'])),
  };
}

it.each([{}, { optional: true }])('refuses a variable that two origins name, until it is bound: %j', async (more) => {
  const { call, keysSent } = await twoServices(() => ({}), more);
  for (const at of [0, 1]) await expect(call(at)).rejects.toThrow('Set BUNDLE_STUDIO_ORIGINS_KEY');
  expect(keysSent()).toEqual([[], []]);
});

it('gives a bound variable only to its origins', async () => {
  const { call, keysSent } = await twoServices((first) => ({ BUNDLE_STUDIO_ORIGINS_KEY: `${first}/v1/` }));
  await call(0);
  expect((await call(1)).result.error).toContain('BUNDLE_STUDIO_ORIGINS_KEY does not list');
  expect(keysSent()).toEqual([['CANARY-123'], []]);
});

it.each([
  ['https://a.example, https://B.example:443', 'https://b.example', true],
  ['https://a.example', 'https://a.example.net', false],
  ['https://a.example', 'http://a.example', false],
  ['https://*.a.example', 'https://eu.a.example', true],
  ['https://*.a.example', 'https://nota.example', false],
  ['npx -y notes', 'npx -y notes --fast', true],
  ['npx -y notes', 'npx -y notes-two', false],
])('takes the list %s to cover %s: %s', async (list, target, isCovered) => {
  const { studio } = testStudio({}, { env: { ...KEY, BUNDLE_STUDIO_ORIGINS_KEY: list } });
  expect('value' in (await findSecret(toolEnvironmentOf(studio), 'KEY', target))).toBe(isCovered);
});

it.each(['GITHUB_BASE_REF', 'CI_MERGE_REQUEST_IID'])(
  'does not let a pull request, as told by %s, say where a variable goes',
  async (variable) => {
    const find = (env: object) => {
      const { studio } = testStudio({}, { env: { ...KEY, ...env } });
      return findSecret(toolEnvironmentOf(studio), 'KEY', 'https://a.example');
    };
    expect(await find({ [variable]: '' })).toEqual({ value: 'CANARY-123' });
    expect(await find({ [variable]: '1' })).toEqual({
      withheld: expect.stringContaining('Set BUNDLE_STUDIO_ORIGINS_KEY') as string,
      isContested: true,
    });
    expect(await find({ [variable]: '1', BUNDLE_STUDIO_ORIGINS_KEY: 'https://a.example' })).toHaveProperty('value');
  },
);

it('does not let a model choose among the hosts of a wildcard', async () => {
  const { studio } = testStudio(bundleFiles('b', { tools: [{ ...tool('{url}'), hosts: ['*.a.example'] }] }), {
    env: KEY,
  });
  expect(await findSecret(toolEnvironmentOf(studio), 'KEY', 'https://eu.a.example')).toMatchObject({
    isContested: true,
  });
});

it('gives an entered secret only for what it was entered for, and no variable without the prefix', async () => {
  const { studio, host } = testStudio({}, { env: { HOME_TOKEN: 'private' } });
  await secretsOf(host).set('TOKEN', 'https://a.example', 'value');
  const find = (name: string, target: string) => findSecret(toolEnvironmentOf(studio), name, target);
  const found = [find('TOKEN', 'https://a.example'), find('TOKEN', 'https://b.example'), find('HOME_TOKEN', '')];
  expect(await Promise.all(found)).toEqual([{ value: 'value' }, {}, {}]);
});
