import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, type Locator, type Page } from '@playwright/test';
import { storeThreads, THREADS } from '#testing/long-threads.ts';
import { writeFiles } from '#testing/workspace.ts';
import { withWindow, WORKSPACE_NAME } from '../app/launch.ts';
import { framesOf, medians, ratio, type Result } from '../app/result.ts';

const ROUNDS = 9;
const SETTLE_MS = 300;
const MOST_PREVIEW_CHARACTERS = 20_000;

/** What is on screen when a step is done: an element, and words in it. */
type Goal = [selector: string, text: string];

const LAST_STEP: Goal = ['[role=treeitem]:last-child', 'Answer'];
const ALL_STEPS: Goal = ['[aria-label=Details]', 'Model calls'];
const PREVIEW: Goal = ['[aria-label=Details] pre', 'Haldon Logistics'];

/** Clicks, and gives for each goal the milliseconds until the end of the first frame that shows it. */
function timeClick(target: Locator, ...goals: Goal[]): Promise<number[]> {
  return target.evaluate((element: HTMLElement, wanted) => {
    const start = performance.now();
    const shown = ([selector, text]: Goal) =>
      new Promise<number>((resolve) => {
        const look = () => {
          if (!document.querySelector(selector)?.textContent.includes(text)) requestAnimationFrame(look);
          else setTimeout(() => resolve(performance.now() - start));
        };
        requestAnimationFrame(look);
      });
    element.click();
    return Promise.all(wanted.map(shown));
  }, goals);
}

async function openThread(page: Page, title: string): Promise<number[]> {
  const list = page.getByRole('complementary', { name: 'Threads' });
  await list.getByRole('button', { name: 'New thread' }).click();
  await page.getByRole('heading', { name: 'Test Desk' }).waitFor();
  await sleep(SETTLE_MS);
  return timeClick(list.getByRole('button', { name: RegExp(`^${title}`) }), LAST_STEP, ALL_STEPS);
}

async function opening(page: Page): Promise<Result[]> {
  const [[long, longWhole], [short]] = await medians([THREADS.long, THREADS.short], ROUNDS, (title) =>
    openThread(page, title),
  );
  const result = ratio('Opening a thread of 10,000 events / of 100', long, short, 2);
  return [{ ...result, figures: `${result.figures}; the earliest events arrive after ${longWhole.toFixed(0)} ms` }];
}

/** Turns the wheel for some screens, then leaps through the whole trace as a dragged scroll bar does. */
async function scroll(page: Page, tree: Locator): Promise<void> {
  await tree.hover();
  for (let turn = 0; turn < 120; turn++) await page.mouse.wheel(0, -120);
  await tree.evaluate(async (element) => {
    const leaps = 120;
    for (let leap = 0; leap <= leaps; leap++) {
      element.scrollTop = (element.scrollHeight * leap) / leaps;
      await new Promise(requestAnimationFrame);
    }
  });
}

async function scrolling(page: Page): Promise<Result[]> {
  await openThread(page, THREADS.long);
  await sleep(SETTLE_MS);
  const tree = page.getByRole('tree', { name: 'Steps' });
  return [await framesOf(page, 'Long frames while scrolling 10,000 events', () => scroll(page, tree))];
}

async function preview(page: Page): Promise<Result[]> {
  const titles = [THREADS.hugeResult, THREADS.smallResult];
  const [[huge, characters], [small]] = await medians(titles, ROUNDS, async (title) => {
    // A reload empties the window's cache, so that no preview is remembered from the round before.
    await page.reload();
    await openThread(page, title);
    await sleep(SETTLE_MS);
    const [time] = await timeClick(page.getByRole('treeitem', { name: /ledger/ }).last(), PREVIEW);
    const details = page.getByRole('group', { name: 'Details' });
    await expect(details).toContainText(title === THREADS.hugeResult ? /of 20(\.\d)? MB/ : /of 5\d(\.\d)? kB/);
    return [time, (await details.locator('pre').first().innerText()).length];
  });
  return [
    ratio('Previewing a result of 20 MB / of 50 kB', huge, small, 2),
    {
      measure: 'Characters of the 20 MB in the preview',
      figures: characters.toLocaleString('en'),
      target: `${MOST_PREVIEW_CHARACTERS.toLocaleString('en')} or fewer`,
      isMet: characters <= MOST_PREVIEW_CHARACTERS,
    },
  ];
}

function onThreadsScreen(measure: (page: Page) => Promise<Result[]>) {
  return async (folder: string) => {
    const arm = { root: join(folder, 'workspace'), home: join(folder, 'home') };
    await storeThreads(arm.root, arm.home);
    writeFiles(arm.root, { 'studio.yaml': { format: 1, name: WORKSPACE_NAME } });
    return withWindow(arm, async ({ page }) => {
      await page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name: 'Threads' }).click();
      return measure(page);
    });
  };
}

export const ROWS = {
  open: onThreadsScreen(opening),
  scroll: onThreadsScreen(scrolling),
  preview: onThreadsScreen(preview),
};
