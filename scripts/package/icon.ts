// Draws the icons in assets/ from the logo. Run it after the logo changes.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { packageRoot } from '#runtime/base/package.ts';
import { findChromium } from '../test-hosts.ts';

const SIZE = 1024;
const WINDOW_ICON_SIZE = 128;
/** macOS draws icons inside this margin, and one without it looks too large beside the others. */
const MARGIN = 100;

const logo = readFileSync(join(packageRoot, 'renderer', 'ui', 'logo.svg'), 'utf8');
const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage({ viewport: { width: SIZE, height: SIZE } });
await page.setContent(`<body style="margin: ${MARGIN}px; line-height: 0; overflow: hidden">${logo}</body>`);
await page.screenshot({ path: join(packageRoot, 'assets', 'icon.png'), omitBackground: true });

// A Linux window decodes its icon at every launch, so it gets a small one.
await page.setViewportSize({ width: WINDOW_ICON_SIZE, height: WINDOW_ICON_SIZE });
await page.setContent(`<body style="margin: 0; line-height: 0; overflow: hidden">${logo}</body>`);
await page.screenshot({ path: join(packageRoot, 'assets', 'window-icon.png'), omitBackground: true });
await browser.close();
