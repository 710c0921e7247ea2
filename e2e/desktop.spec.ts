import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { packageRoot } from '#runtime/base/package.ts';
import { startLocalServer } from '#testing/local-server.ts';
import { agentFiles, writeFiles, writeWorkspace } from '#testing/workspace.ts';
import { findElectron } from '../scripts/test-hosts.ts';
import { card } from './support/canvas.ts';
import { expect, type StudioDriver, test } from './support/fixture.ts';
import { CLI, QUIET } from './support/hosts.ts';

const HELPER = agentFiles('helper', { name: 'Helper' });

function windowOf({ running: { electron } }: StudioDriver) {
  return electron.evaluateHandle(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]);
}

/** Stands in for the file manager, and gives the paths that it was asked to show. */
async function watchFileManager({ running: { electron } }: StudioDriver) {
  const paths = await electron.evaluateHandle(({ shell }) => {
    const shown: string[] = [];
    shell.showItemInFolder = (path) => void shown.push(path);
    return shown;
  });
  return () => paths.jsonValue();
}

test('the page is shut in, and only it is answered', { tag: '@electron' }, async ({ studio }) => {
  const outside = await startLocalServer();
  const page = await studio.open(HELPER);
  const { electron } = studio.running;
  const window = await windowOf(studio);

  await test.step('it has no Node, and only narrow functions', async () => {
    expect(await window.evaluate(({ webContents }) => webContents.getLastWebPreferences())).toMatchObject({
      sandbox: true,
      contextIsolation: true,
      webSecurity: true,
      nodeIntegration: false,
      webviewTag: false,
      experimentalFeatures: false,
      allowRunningInsecureContent: false,
    });
    expect(page.url()).toBe('app://studio/');
    expect(
      await page.evaluate(() => ['require', 'process', 'ipcRenderer'].filter((name) => name in globalThis)),
    ).toEqual([]);
    const bridge = await page.evaluate(() => Object.keys(globalThis.desktop));
    expect(bridge.filter((name) => /^(send|invoke|on|ipc.*)$/.test(name))).toEqual([]);
  });

  await test.step('its policy stops inline script and every outside request', async () => {
    await page.evaluate(async (url) => {
      globalThis.blocked = new Set();
      addEventListener('securitypolicyviolation', (event) => globalThis.blocked.add(event.effectiveDirective));
      const add = (tag: string, fields: object) =>
        document.head.append(Object.assign(document.createElement(tag), fields));
      add('script', { text: 'globalThis.ran = true' });
      add('img', { src: url });
      add('iframe', { src: url });
      await fetch(url).catch(() => {});
    }, outside.url);
    await expect
      .poll(() => page.evaluate(() => [...globalThis.blocked].sort()))
      .toEqual(['connect-src', 'frame-src', 'img-src', 'script-src-elem']);
  });

  await test.step('app:// serves only the page’s files', async () => {
    const urls = ['app://studio/index.html', 'app://studio/..%2Fmain%2Fmain.js', 'app://other/index.html'];
    const statuses = await electron.evaluate(
      ({ net }, all) => Promise.all(all.map(async (url) => (await net.fetch(url)).status)),
      urls,
    );
    expect(statuses).toEqual([200, 404, 404]);
  });

  await test.step('permissions are refused, when asked for and when checked', async () => {
    expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');
    expect(await page.evaluate(async () => (await navigator.permissions.query({ name: 'camera' })).state)).toBe(
      'denied',
    );
  });

  await test.step('another window with the same preload is not answered', async () => {
    const outcome = await electron.evaluate(
      async ({ BrowserWindow }, preload) => {
        const other = new BrowserWindow({ show: false, webPreferences: { preload } });
        await other.loadURL('data:text/html,');
        const asking = "desktop.choosePath('folder', '').then(() => 'answered', () => 'refused')";
        return other.webContents.executeJavaScript(asking).finally(() => other.destroy());
      },
      join(packageRoot, 'out', 'preload', 'preload.cjs'),
    );
    expect(outcome).toBe('refused');
  });

  await test.step('it opens no window and goes nowhere, and only web links reach the browser', async () => {
    const seen = await electron.evaluateHandle(({ shell }, own) => {
      const log: string[] = [];
      shell.openExternal = async (url) => void log.push(`opened ${url}`);
      own.webContents.on('will-navigate', (event) => log.push(`stayed ${event.defaultPrevented}`));
      return log;
    }, window);
    await page.evaluate((url) => {
      for (const link of ['other-program://run', url]) open(link);
      location.href = url;
    }, `${outside.url}/`);
    await expect.poll(() => seen.jsonValue()).toEqual([`opened ${outside.url}/`, 'stayed true']);
    expect(electron.windows().map((each) => each.url())).toEqual(['app://studio/']);
  });

  await test.step('its own window is not answered once it shows something else', async () => {
    await window.evaluate((own) => own.loadURL('data:text/html,'));
    expect(await page.evaluate(() => globalThis.desktop.choosePath('folder', ''))).toBeNull();
    await window.evaluate((own) => own.loadURL('app://studio/'));
    await expect(card(page, 'Agent Helper')).toBeVisible();
  });
  expect(outside.requests).toEqual([]);
  outside.close();
});

test('there is one window, with native menus, which remembers its place', { tag: '@electron' }, async ({ studio }) => {
  const page = await studio.open(HELPER);
  const { electron } = studio.running;

  const menus = () => electron.evaluate(({ Menu }) => Menu.getApplicationMenu()?.items.map(({ label }) => label));
  await expect.poll(menus).toEqual(expect.arrayContaining(['&File', '&Edit', '&View', '&Go']));
  await electron.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('theme-dark').click());
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');

  const other = join(studio.home, 'other');
  writeWorkspace(other, agentFiles('guest', { name: 'Guest' }));
  const refused = spawn(process.execPath, [CLI, studio.root, '--model', 'dry-run'], { env: studio.env });
  expect(await text(refused.stderr)).toContain('open already');
  const second = spawn(findElectron(), [packageRoot, other, '--no-sandbox', ...QUIET], {
    env: studio.env,
    stdio: 'ignore',
  });
  expect(await once(second, 'exit')).toEqual([0, null]);
  await expect(card(page, 'Agent Guest')).toBeVisible();

  const shown = await watchFileManager(studio);
  await electron.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('show-workspace').click());
  await studio.command('Guest');
  await studio.download(() => studio.command('Export as JSON'));
  await page.getByRole('button', { name: 'Show in folder' }).click();
  await expect.poll(shown).toEqual([other, other]);

  const place = { x: 30, y: 40, width: 1150, height: 740 };
  const bounds = async () => (await windowOf(studio)).evaluate((window) => window.getBounds());
  await (await windowOf(studio)).evaluate((window, wanted) => window.setBounds(wanted), place);
  await expect.poll(bounds).toEqual(place);
  await studio.close();
  await expect(card(await studio.start(null), 'Agent Guest')).toBeVisible();
  expect(await bounds()).toEqual(place);
  const shownAfterStart = await watchFileManager(studio);
  await studio.command('Show workspace in folder');
  await expect.poll(shownAfterStart).toEqual([other]);

  // As after a second screen is unplugged.
  await studio.close();
  writeFiles(studio.home, { 'window/window.json': JSON.stringify({ bounds: { ...place, x: 30_000 } }) });
  await studio.start(null);
  expect((await bounds()).x).toBeLessThan(5000);
});
