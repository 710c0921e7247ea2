import type { Page } from '@playwright/test';

export async function typeAtEnd(page: Page, text: string): Promise<void> {
  await page.locator('.monaco-editor textarea.inputarea').focus();
  await page.keyboard.press(process.platform === 'darwin' ? 'Meta+ArrowDown' : 'Control+End');
  await page.keyboard.type(text);
}

/** The text that the editor underlines as a conflict. */
export async function marked(page: Page): Promise<string> {
  const pieces = await page.locator('.monaco-editor .mark-conflict').allTextContents();
  return pieces.join('').replaceAll('\u00a0', ' ');
}
