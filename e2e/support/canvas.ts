import type { Locator, Page } from '@playwright/test';

/** `name` is such as `Agent Assistant` or `Bundle Files`. */
export function card(page: Page, name: string): Locator {
  return page.getByRole('group', { name, exact: true });
}

export function selectCard(page: Page, name: string): Promise<void> {
  return card(page, name).getByRole('heading').first().click();
}

export async function createObject(page: Page, kind: 'Agent' | 'Bundle', name: string): Promise<void> {
  await page.getByRole('button', { name: 'New', exact: true }).click();
  await page.getByRole('menuitem', { name: kind, exact: true }).click();
  await page.getByRole('dialog').getByLabel('Name').fill(name);
  await page.keyboard.press('Enter');
  await page.getByRole('complementary', { name: 'Inspector' }).getByRole('heading', { name, exact: true }).waitFor();
}

/** Picks up and moves in steps, as a hand does, to the middle of `to` or by an offset, and does not let go. */
export async function carry(from: Locator, to: Locator | { x: number; y: number }): Promise<void> {
  const { mouse } = from.page();
  const middleOf = async (locator: Locator) => {
    const box = await locator.boundingBox();
    if (!box) throw new Error('Cannot drag what is not on screen.');
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };
  await from.hover();
  const start = await middleOf(from);
  await mouse.down();
  const end = 'x' in to ? { x: start.x + to.x, y: start.y + to.y } : await middleOf(to);
  await mouse.move(end.x, end.y, { steps: 10 });
}

/** Close the inspector first, or the view may move. */
export async function drag(from: Locator, to: Locator | { x: number; y: number }): Promise<void> {
  await carry(from, to);
  await from.page().mouse.up();
}
