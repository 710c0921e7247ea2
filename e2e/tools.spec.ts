import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { packageRoot } from '#runtime/base/package.ts';
import { buildPdf } from '#testing/documents.ts';
import { startLocalServer } from '#testing/local-server.ts';
import { type Script, startScriptedServer } from '#testing/scripted-server.ts';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';
import { buildXlsx } from '#testing/xlsx.ts';
import { createObject } from './support/canvas.ts';
import { expect, test } from './support/fixture.ts';
import { say } from './support/threads.ts';

const LONG_ID = '9007199254740993';

async function drop(zone: Locator, files: Record<string, Uint8Array>): Promise<void> {
  const contents = Object.entries(files).map(([name, bytes]) => ({ name, bytes: [...bytes] }));
  await zone.evaluate((element, dropped) => {
    const dataTransfer = new DataTransfer();
    for (const { name, bytes } of dropped) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    element.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, contents);
}

async function addTool(page: Page, kind: string): Promise<void> {
  await page.getByRole('button', { name: 'Add tool' }).click();
  await page.getByRole('menuitem', { name: kind }).click();
}

/** A model that knows nothing: whatever it says comes from what its tools returned. */
const partsClerk: Script = ({ toolResults: [warranty, part] }) => {
  if (!warranty || !part) {
    return {
      calls: [
        { name: 'search_documents', arguments: { query: 'guarantee' } },
        { name: 'look_up_rows', arguments: { where: { Part: '00417' } } },
      ],
    };
  }
  const cite = (text: string) => `[${/src-\w+/.exec(text)?.[0]}]`;
  const [months, serial] = [/\d+ months/.exec(warranty.text)?.[0], /\d{16}/.exec(part.text)?.[0]];
  return `It is covered for ${months} ${cite(warranty.text)}. Its serial is ${serial} ${cite(part.text)}.`;
};

test('a dropped PDF and a spreadsheet become a bundle that gives a cited answer', async ({ studio }) => {
  const embed = (text: string) => (/guarantee|covered/.test(text) ? [1, 0] : [0, 1]);
  const server = await startScriptedServer(partsClerk, { embed });
  server.connect(studio.home, { models: [{ id: 'scripted' }, { id: 'embed-small' }] });
  const page = await studio.open(agentFiles('desk', { name: 'Desk' }));
  await studio.running.resize(1100, 700);
  await createObject(page, 'Bundle', 'Parts');
  await page.getByRole('button', { name: 'Add to agent' }).click();
  await page.getByRole('option', { name: 'Desk' }).click();
  await studio.command('Parts');

  await page.getByRole('tab', { name: 'Parameters' }).click();
  await page.getByRole('button', { name: 'Add parameter' }).click();
  await page.getByRole('group', { name: 'Parameter parameter' }).getByLabel('Name').fill('country');
  await page.keyboard.press('Enter');
  await page.getByRole('group', { name: 'Parameter country' }).getByLabel('Type').selectOption('Choice');
  await page.getByLabel('Options').fill('DE, UK');
  await page.getByLabel('Value in Desk').selectOption('UK');

  await page.getByRole('tab', { name: 'Tools' }).click();
  await page.getByRole('button', { name: 'Knowledge source' }).click();
  await drop(page.getByText('Drop documents'), {
    'Warranty.pdf': buildPdf(['Terms of sale', 'Pumps are covered for 30 months.']),
    'Scan.pdf': buildPdf(['']),
  });
  await expect(page.getByRole('listitem').filter({ hasText: 'Scan.pdf' })).toContainText('looks like a scan');
  await page.getByLabel('Connection').selectOption('test');
  await expect(page.getByLabel('Embedding model')).toHaveValue('embed-small');
  await studio.review('tools-knowledge');
  await page.getByRole('button', { name: 'Remove Scan.pdf' }).click();

  await addTool(page, 'Table');
  const rows = [
    ['Part', 'Country', 'Serial'],
    ['00417', 'DE', '1000000000000001'],
    ['00417', 'UK', { stored: LONG_ID }],
  ];
  await drop(page.getByText('Drop a spreadsheet'), { 'Parts.xlsx': buildXlsx({ Parts: rows }) });
  await expect(page.getByRole('region', { name: 'First rows' })).toContainText(`00417UK${LONG_ID}`);
  await page.getByRole('button', { name: 'Add filter' }).click();
  await page.getByLabel('Name of filter 1').fill('Country');
  await page.getByRole('button', { name: 'Try it' }).click();
  await page.getByLabel('With the settings of').selectOption('Desk');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Rows found' })).toHaveText(`PartCountrySerial00417UK${LONG_ID}`);
  await studio.review('tools-try');
  await page.keyboard.press('Escape');

  await page.getByRole('tab', { name: 'Parameters' }).click();
  await page.getByRole('group', { name: 'Parameter country' }).getByLabel('Name').fill('market');
  await page.keyboard.press('Enter');
  await expect.poll(() => studio.read('bundles/parts/bundle.yaml')).toContain('{{market}}');
  await expect.poll(() => studio.read('agents/desk.md')).toContain('market: UK');

  await page.getByRole('button', { name: 'Test', exact: true }).click();
  await say(page, 'How long is the guarantee on part 00417?');
  const chat = page.getByRole('log', { name: 'Conversation' });
  await expect(chat).toContainText(new RegExp(`covered for 30 months.*serial is ${LONG_ID}`));
  await expect(chat.getByRole('button', { name: /Parts\.xlsx/ }).first()).toBeVisible();
  await chat
    .getByRole('button', { name: /Warranty\.pdf/ })
    .first()
    .click();
  await expect(page.getByText('Pumps are covered for 30 months.')).toBeVisible();
  await server.close();
});

const ORDERS_API = `
openapi: 3.1.0
info: { title: Orders }
security: [{ token: [] }]
components: { securitySchemes: { token: { type: http, scheme: bearer } } }
paths:
  /orders/{id}:
    parameters: [{ name: id, in: path, schema: { type: string } }]
    get: { operationId: get_order }
    put: { operationId: ship_order }
    delete: { operationId: delete_order }
`;

const shipper: Script = ({ toolResults }) => {
  const calls = [
    { name: 'get_order', arguments: { id: '00417' } },
    { name: 'count', arguments: {} },
    { name: 'ship_order', arguments: { id: '00417' } },
  ];
  const next = calls[toolResults.length];
  return next ? { calls: [next] } : `Results: ${toolResults.map(({ text }) => text).join(' ')}`;
};

test('an imported API and MCP server are reached only with consent, and a test changes nothing', async ({ studio }) => {
  const shop = await startLocalServer(({ headers }) => ({ state: 'packed', seen: headers.authorization }));
  const server = await startScriptedServer(shipper);
  server.connect(studio.home);
  const page = await studio.open({
    ...agentFiles('desk', { name: 'Desk', bundles: ['shop'] }),
    ...bundleFiles('shop', { name: 'Shop' }),
  });
  const dialog = page.getByRole('dialog');
  await studio.running.resize(1100, 700);
  await studio.command('Shop');
  await page.getByRole('tab', { name: 'Tools' }).click();

  await page.getByRole('button', { name: 'OpenAPI document' }).click();
  await dialog.getByLabel('Paste it here').fill(ORDERS_API);
  await dialog.getByLabel('Server address').fill(shop.url);
  await dialog.getByRole('checkbox', { name: 'delete_order' }).click();
  await studio.review('tools-import');
  await dialog.getByRole('button', { name: 'Import 2 operations' }).click();
  await page.getByLabel(`Value of TOKEN for ${shop.url}`).fill('CANARY-123');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Try it' }).click();
  await dialog.getByLabel('id', { exact: true }).fill('00417');
  await dialog.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(dialog.getByRole('region', { name: 'Result' })).toContainText('not trusted');
  await dialog.getByRole('button', { name: 'Review' }).click();
  await page.getByRole('button', { name: 'Allow', exact: true }).click();
  await expect(dialog.getByRole('region', { name: 'Result' })).not.toContainText('not trusted');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Allowed', exact: true }).click();
  await dialog.getByRole('button', { name: 'Revoke' }).click();
  await dialog.getByRole('button', { name: 'Not now' }).click();

  await addTool(page, 'MCP config');
  const notes = {
    command: process.execPath,
    args: [join(packageRoot, 'testing', 'mcp-server.ts')],
    env: { API_TOKEN: 'CANARY-456' },
  };
  await dialog.getByLabel('Paste it here').fill(JSON.stringify({ mcpServers: { notes } }));
  await dialog.getByRole('button', { name: 'Import 1 server' }).click();
  await page.getByRole('button', { name: 'List its tools' }).click();
  await expect(dialog).toContainText('mcp-server.ts');
  await dialog.getByRole('button', { name: 'Allow', exact: true }).click();
  await expect(page.getByText('Quote notes word for word.')).toBeVisible();
  await page.getByRole('button', { name: /^count/ }).click();
  await page.getByLabel('Effect').selectOption('Only reads');
  await expect(page.getByRole('button', { name: 'Needs your consent' })).toBeVisible();

  await page.getByRole('button', { name: 'Test', exact: true }).click();
  await say(page, 'Ship order 00417');
  const refusal = page.getByRole('alert').filter({ hasText: 'wants to' });
  await refusal.getByRole('button', { name: 'Review…' }).click();
  await expect(dialog.getByRole('group', { name: 'notes' })).toContainText('Changed since you allowed it');
  await expect(dialog.getByRole('group', { name: '2 requests' })).toContainText(
    `PUT ${shop.url}/orders/{id}Outside effect`,
  );
  await studio.review('tools-consent');
  expect(shop.requests).toEqual([]);
  await dialog.getByRole('button', { name: 'Allow all 3' }).click();
  await expect(dialog).toBeHidden();
  await expect(refusal).toBeHidden();

  await say(page, 'Ship order 00417');
  await page.getByRole('button', { name: 'Approve' }).click();
  const chat = page.getByRole('log', { name: 'Conversation' });
  await expect(chat).toContainText(/Results:.*packed.*Count 1/);
  await expect(page.getByRole('treeitem').filter({ hasText: 'ship_order' }).first()).toContainText('Simulated');
  expect(shop.requests).toMatchObject([
    { method: 'GET', url: '/orders/00417', headers: { authorization: 'Bearer CANARY-123' } },
  ]);
  expect(server.requests[0]?.system).toContain('Quote notes word for word.');
  expect(JSON.stringify(server.requests) + studio.read('bundles/shop/bundle.yaml')).not.toContain('CANARY');
  shop.close();
  await server.close();
});

test('a job is waited for in plain sight, and stopping the run cancels it', async ({ studio }) => {
  const reports = await startLocalServer(() => ({ id: 9, state: 'running' }));
  const server = await startScriptedServer(() => ({ calls: [{ name: 'build_report' }] }));
  server.connect(studio.home);
  const job = { url: '/jobs/{id}', status: 'state', every: 0.2, cancel: { url: '/jobs/{id}' } };
  const tool = { name: 'build_report', kind: 'http', method: 'POST', url: `${reports.url}/jobs`, effect: 'read', job };
  const page = await studio.open({
    ...agentFiles('desk', { name: 'Desk', bundles: ['reports'] }),
    ...bundleFiles('reports', { name: 'Reports', tools: [tool] }),
  });
  await studio.command('Test Desk');
  await say(page, 'Build the report');
  await page.getByRole('button', { name: 'Review…' }).click();
  await page.getByRole('button', { name: 'Allow', exact: true }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await say(page, 'Build the report');

  const chat = page.getByRole('log', { name: 'Conversation' });
  await expect(chat).toContainText('Waiting for a job to finish.');
  await expect(page.getByRole('group', { name: 'Details' })).toContainText(/Working time\s*unknown/);
  await expect.poll(() => reports.requests.length).toBeGreaterThan(4);
  await expect(page.getByRole('treeitem', { name: /The job is running/ })).toHaveCount(1);
  await studio.review('thread-job');
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(chat).not.toContainText('Waiting for a job to finish.');
  await expect
    .poll(() => reports.requests.filter(({ method }) => method === 'DELETE'))
    .toMatchObject([{ url: '/jobs/9' }]);
  await Promise.all([server.close(), reports.close()]);
});
