import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from '@playwright/test';
import { packageRoot } from '#runtime/base/package.ts';
import { writeFiles } from '#testing/workspace.ts';
import { findElectron } from '../../scripts/test-hosts.ts';

/** It is in the window's title once the workspace has loaded. */
export const WORKSPACE_NAME = 'Benchmark';

const FLAGS = ['--remote-debugging-port=0', '--disable-gpu', '--password-store=basic'];
const POLL_MS = 400;
const PATIENCE_MS = 120_000;

/** What to start: the studio on a workspace or, without `root`, the empty window. */
export interface Arm {
  root?: string;
  home: string;
}

interface Launched {
  page: Page;
  /** Milliseconds from the start of the process to the first paint of text with this `elementtiming` attribute. */
  paintOf: (identifier: string) => Promise<number>;
}

export function environmentFor(home: string): NodeJS.ProcessEnv {
  writeFiles(home, { 'preferences.json': JSON.stringify({ seen: ['first-run', 'guide'] }) });
  const inherited = Object.entries(process.env).filter(([name]) => !/API_KEY|^ELECTRON_RUN_AS_NODE$/.test(name));
  return { ...Object.fromEntries(inherited), BUNDLE_STUDIO_HOME: home };
}

async function debuggerAddress(stderr: Readable): Promise<string> {
  const said: string[] = [];
  for await (const line of createInterface(stderr)) {
    const host = /^DevTools listening on ws:\/\/([^/]+)/.exec(line)?.[1];
    if (host) return `http://${host}`;
    said.push(line);
  }
  throw new Error(`Electron did not start.\n${said.join('\n')}`);
}

/** A debugger slows a launch down, so Playwright attaches only after it. The page remembers when it painted. */
async function untilLoaded(address: string): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline;) {
    await sleep(POLL_MS);
    const pages = (await (await fetch(`${address}/json/list`)).json()) as { title: string }[];
    if (pages.some(({ title }) => title.includes(WORKSPACE_NAME))) return sleep(POLL_MS);
  }
  throw new Error('The window never showed the workspace.');
}

function firstPaint(identifier: string): Promise<number> {
  return new Promise((resolve) => {
    new PerformanceObserver((list) => {
      const entries = list.getEntries() as (PerformanceEntry & { identifier: string })[];
      const entry = entries.find((candidate) => candidate.identifier === identifier);
      if (entry) resolve(performance.timeOrigin + entry.startTime);
    }).observe({ type: 'element', buffered: true });
  });
}

/** Starts Electron, lets `work` use its window, and ends it. */
export async function withWindow<T>({ root, home }: Arm, work: (launched: Launched) => Promise<T>): Promise<T> {
  const electron = findElectron();
  if (!electron) throw new Error('No Electron binary was found.');
  const app = root ? [packageRoot, root] : [join(import.meta.dirname, 'empty-window'), `--profile-folder=${home}`];
  // Chromium refuses to run its sandbox as root, as in a container.
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const env = environmentFor(home);
  const startedAt = Date.now();
  const child = spawn(electron, [...app, ...FLAGS, ...sandbox], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  try {
    const address = await debuggerAddress(child.stderr);
    child.stderr.resume();
    await untilLoaded(address);
    const browser = await chromium.connectOverCDP(address);
    const [page] = browser.contexts()[0].pages();
    page.setDefaultTimeout(PATIENCE_MS);
    const paintOf = async (identifier: string) => {
      await page.locator(`[elementtiming=${identifier}]:visible`).first().waitFor();
      return (await page.evaluate(firstPaint, identifier)) - startedAt;
    };
    const result = await work({ page, paintOf });
    await browser.close();
    return result;
  } finally {
    child.kill();
    await exited;
  }
}
