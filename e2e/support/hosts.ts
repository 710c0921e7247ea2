import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { _electron, chromium, type ElectronApplication, type Page } from '@playwright/test';
import { packageRoot } from '#runtime/base/package.ts';
import { findChromium, findElectron } from '../../scripts/test-hosts.ts';

export const CLI = join(packageRoot, 'out', 'main', 'launcher.js');
export const QUIET = ['--disable-gpu', '--disable-background-networking', '--disable-component-update'];
const SIZE = { width: 1440, height: 900 };

export interface RunningStudio {
  page: Page;
  /** Only in Electron. */
  electron?: ElectronApplication;
  resize(width: number, height: number): Promise<void>;
  /** Saves the download that `action` starts. */
  download(action: () => Promise<unknown>, path: string): Promise<void>;
  close(): Promise<void>;
}

export async function startElectron(root: string | null, env: Record<string, string>): Promise<RunningStudio> {
  const electron = await _electron.launch({
    executablePath: findElectron(),
    args: [packageRoot, ...(root ? [root] : []), ...QUIET, '--password-store=basic'],
    env,
    colorScheme: null,
    timeout: 90_000,
  });
  const page = await electron.firstWindow({ timeout: 90_000 });
  return {
    page,
    electron,
    async resize(width, height) {
      await electron.evaluate(
        ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(size[0], size[1]),
        [width, height],
      );
    },
    async download(action, path) {
      const pending = await electron.evaluateHandle(
        ({ session }, savePath) => ({
          done: new Promise((resolve) =>
            session.defaultSession.once('will-download', (_event, item) => {
              item.setSavePath(savePath);
              item.once('done', () => resolve(null));
            }),
          ),
        }),
        path,
      );
      await action();
      await pending.evaluate(({ done }) => done);
    },
    close: () => electron.close(),
  };
}

export async function startInBrowser(root: string | null, env: Record<string, string>): Promise<RunningStudio> {
  const server = spawn(process.execPath, [CLI, 'serve', ...(root ? [root] : [])], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });
  const page = await (await browser.newContext({ viewport: SIZE })).newPage();
  for await (const line of createInterface(server.stdout)) {
    if (!line.startsWith('http')) continue;
    await page.goto(line);
    break;
  }
  return {
    page,
    resize: (width, height) => page.setViewportSize({ width, height }),
    async download(action, path) {
      const [download] = await Promise.all([page.waitForEvent('download'), action()]);
      await download.saveAs(path);
    },
    async close() {
      await page.close({ runBeforeUnload: true });
      await browser.close();
      server.kill();
      await exited;
    },
  };
}
