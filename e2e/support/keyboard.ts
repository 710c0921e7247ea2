import { expect, type Locator, type Page } from '@playwright/test';

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/** Goes to a control with Tab or Shift+Tab, and fails if that takes more than `most` presses. */
export async function tabTo(control: Locator, most = 20): Promise<void> {
  await expect(control).toBeEnabled();
  for (let presses = 0; presses < most; presses++) {
    const key = await control.evaluate((element) => {
      const focused = element.ownerDocument.activeElement;
      if (!focused || focused === element) return null;
      return focused.compareDocumentPosition(element) & element.DOCUMENT_POSITION_FOLLOWING ? 'Tab' : 'Shift+Tab';
    });
    if (!key) return;
    await control.page().keyboard.press(key);
  }
  await expect(control, `within ${most} presses of Tab`).toBeFocused();
}

export async function activate(control: Locator, most?: number): Promise<void> {
  await tabTo(control, most);
  await control.page().keyboard.press('Enter');
}

/** Runs a command, or opens an object, from the palette. */
export async function command(page: Page, title: string): Promise<void> {
  await page.keyboard.press('ControlOrMeta+K');
  const palette = page.getByRole('dialog', { name: 'Search and commands' });
  await expect(palette.getByRole('combobox')).toBeFocused();
  await page.keyboard.insertText(title);
  await expect(palette.getByRole('option', { selected: true })).toContainText(title);
  await page.keyboard.press('Enter');
}
