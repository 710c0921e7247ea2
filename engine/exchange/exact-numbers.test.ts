import { strFromU8, unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { prepareAgent } from '#runtime/harness/prepare.ts';
import { runTrial } from '#runtime/run/trial.ts';
import { resolveConfig } from '#shared/config/resolve.ts';
import { eventsOf } from '#shared/runs/events.ts';
import { turnsOf } from '#shared/workspace/suite.ts';
import { scriptedConnection } from '#testing/scripted-model.ts';
import { uploadFiles } from '#testing/uploads.ts';
import { agentFiles, bundleFiles, writeFiles } from '#testing/workspace.ts';
import { buildXlsx } from '#testing/xlsx.ts';
import { blobsOf } from '../store/stored-blobs.ts';
import { freezeConfig } from '../workspace/freeze.ts';
import { toolEnvironmentOf } from '../workspace/tool-environment.ts';
import { workspaceOf } from '../workspace/workspace.ts';
import { exportObject } from './export.ts';

it('keeps matter ids identical in the suite, the request, a tool’s result and the export', async () => {
  const ids = ['00417', '9007199254740993'];
  const { api, studio, root, server, choose } = await scriptedConnection(({ toolResults }) =>
    toolResults.length > 0 ? 'Done.' : { calls: [{ name: 'matters', arguments: {} }] },
  );
  const sheet = buildXlsx({ Matters: [['input'], [{ stored: '417', format: '00000' }], [{ stored: ids[1] }]] });
  writeFiles(root, {
    ...agentFiles('desk', { bundles: ['matters'] }),
    ...bundleFiles('matters', { tools: [{ kind: 'table', name: 'matters', file: 'matters.xlsx' }] }),
    'bundles/matters/matters.xlsx': sheet,
  });
  const target = { kind: 'bundle', id: 'matters' } as const;
  const upload = await uploadFiles(api, { 'a.xlsx': sheet });
  await Array.fromAsync(await api.exchange.importCases({ upload, file: 'a.xlsx', read: {}, mapping: {}, target }));
  const turns = (await workspaceOf(studio).suite(target))?.cases.flatMap(turnsOf) ?? [];
  expect(turns).toEqual(ids);

  const agent = await prepareAgent(
    toolEnvironmentOf(studio),
    await freezeConfig(studio, resolveConfig(await api.workspace.get(), 'desk')),
    { blobs: blobsOf(studio) },
  );
  const { events } = await runTrial({ variant: agent.variant(), model: await choose(), turns });
  const exported = unzipSync((await exportObject(studio, target, 'zip')).bytes)['matters/evals.yaml'];
  expect([...new Set(server.requests.map(({ user }) => user))]).toEqual(ids);
  for (const id of ids) {
    expect(JSON.stringify(eventsOf(events, 'tool-result')[0].result)).toContain(`"${id}"`);
    expect(server.requests[1].toolResults[0].text).toContain(`"${id}"`);
    expect(strFromU8(exported)).toMatch(new RegExp(`input: ["']${id}["']`));
  }
});
