import { spawn } from 'node:child_process';
import { cpSync, existsSync, globSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { FuseState, FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium } from '@playwright/test';
import { packageRoot } from '#runtime/base/package.ts';
import { apiOfWindow } from '../support/engine-client.ts';
import { expect, test } from '../support/fixture.ts';
import { QUIET } from '../support/hosts.ts';
import { printed, stop } from '../support/processes.ts';
import { useEveryPart } from './journey.ts';

const EXECUTABLES = [
  'linux*-unpacked/bundle-studio',
  'win*-unpacked/Bundle Studio.exe',
  'mac*/Bundle Studio.app/Contents/MacOS/Bundle Studio',
];

function executable(): string {
  const dist = join(packageRoot, 'dist');
  const [found] = globSync(EXECUTABLES, { cwd: dist });
  if (!found) throw new Error('There is no packaged app in dist. Run npm run package first.');
  return join(dist, found);
}

test('the fuses are hardened', async () => {
  expect(await getCurrentFuseWire(executable())).toMatchObject({
    [FuseV1Options.RunAsNode]: FuseState.DISABLE,
    [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: FuseState.DISABLE,
    [FuseV1Options.EnableNodeCliInspectArguments]: FuseState.DISABLE,
    [FuseV1Options.GrantFileProtocolExtraPrivileges]: FuseState.DISABLE,
    [FuseV1Options.EnableCookieEncryption]: FuseState.ENABLE,
    [FuseV1Options.OnlyLoadAppFromAsar]: FuseState.ENABLE,
    [FuseV1Options.EnableEmbeddedAsarIntegrityValidation]: FuseState.ENABLE,
  });
});

test('the packaged app opens the starter and runs a thread, an eval and the built-in model', async ({ studio }) => {
  // Inside the checkout, a module missing from the package would be found in the project's node_modules.
  const copy = join(studio.home, '..', 'app');
  const [folder, ...inside] = relative(join(packageRoot, 'dist'), executable()).split(sep);
  cpSync(join(packageRoot, 'dist', folder), copy, { recursive: true, verbatimSymlinks: true });

  // Playwright's own launcher needs the inspector, which a fuse has taken away.
  const switches = ['--remote-debugging-port=0', '--no-sandbox', '--use-mock-keychain', ...QUIET];
  const app = spawn(join(copy, ...inside), switches, { env: studio.env });
  try {
    const browser = await chromium.connectOverCDP(await printed(app.stderr, /ws:\S+(?=\s)/));
    const [context] = browser.contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    await page.getByRole('navigation', { name: 'Screens' }).waitFor();
    expect(existsSync(join(studio.home, 'Starter', 'studio.yaml'))).toBe(true);
    await page.getByRole('button', { name: 'Search and commands' }).click();
    await page.getByRole('option', { name: 'New workspace' }).click();
    await page.getByRole('textbox', { name: 'Folder' }).fill(studio.root);
    await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
    await page.getByRole('navigation', { name: 'Screens' }).waitFor();
    await useEveryPart(studio, page, await apiOfWindow(page));
  } finally {
    await stop(app);
  }
});
