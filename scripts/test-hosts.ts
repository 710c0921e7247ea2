import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const INSTALLED_BROWSERS = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];

export function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function findChromium(): string | undefined {
  const candidates = [
    process.env.CHROMIUM_PATH,
    findOnPath('chromium', 'chromium-browser', 'google-chrome'),
    ...INSTALLED_BROWSERS,
    chromium.executablePath(),
  ];
  return candidates.find((path) => path && existsSync(path));
}

/** Follows ELECTRON_OVERRIDE_DIST_PATH, and otherwise downloads the binary on first use. */
export function findElectron(): string | undefined {
  try {
    const path = createRequire(import.meta.url)('electron') as string;
    return existsSync(path) ? path : undefined;
  } catch {
    return undefined;
  }
}

export function canOpenWindows(): boolean {
  return (
    process.platform !== 'linux' || Boolean(findOnPath('Xvfb') || process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
  );
}
