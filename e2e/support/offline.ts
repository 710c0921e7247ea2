import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { expect, type StudioDriver } from './fixture.ts';
import { accessibilityFaults } from './accessibility.ts';

/** A window that shares nothing with the studio's, and has no network. */
async function offlinePage({ running: { electron, page } }: StudioDriver): Promise<Page | undefined> {
  const size = { width: 1280, height: 900 };
  if (!electron) return page.context().browser()?.newPage({ offline: true, viewport: size });
  const opened = electron.waitForEvent('window');
  await electron.evaluate(({ BrowserWindow, session }, bounds) => {
    session.fromPartition('offline').enableNetworkEmulation({ offline: true });
    return new BrowserWindow({ ...bounds, webPreferences: { partition: 'offline' } }).loadURL('about:blank');
  }, size);
  return opened;
}

/** Opens an exported file as its reader would, and fails if it asks for anything or breaks its own policy. */
export async function openOffline(
  studio: StudioDriver,
  file: string,
  read: (page: Page, review: (name: string) => Promise<void>) => Promise<void>,
): Promise<void> {
  const page = await offlinePage(studio);
  if (!page) throw new Error('No window could be opened for the exported file.');
  const { href } = pathToFileURL(file);
  const trouble: string[] = [];
  page.on('request', (request) => request.url() !== href && trouble.push(request.url()));
  page.on('console', (message) => message.type() === 'error' && trouble.push(message.text()));
  page.on('pageerror', (error) => trouble.push(error.message));
  await page.goto(href);
  await read(page, async (name) => {
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      const folder = process.env.SCREENSHOTS;
      if (folder)
        await page.screenshot({ path: join(folder, `${name}-${colorScheme}.png`), fullPage: true, caret: 'initial' });
      expect.soft(await accessibilityFaults(page)).toEqual([]);
    }
  });
  expect(trouble).toEqual([]);
  await page.close();
}
