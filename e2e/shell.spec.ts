import { expect, test } from './support/fixture.ts';

test('the palette reaches screens and switches the theme', async ({ studio }) => {
  const page = await studio.open('starter');
  await page.keyboard.press('ControlOrMeta+k');
  await expect(page.getByRole('option', { name: 'Assistant', exact: true })).toBeVisible();
  await studio.review('palette');
  await page.keyboard.type('dark theme');
  await page.keyboard.press('Enter');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});
