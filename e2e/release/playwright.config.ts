import { defineConfig } from '@playwright/test';

/** Checks that take minutes or need the package registry, and so are not part of `npm test`. */
export default defineConfig({
  testMatch: '*.check.ts',
  outputDir: '../../test-results/release',
  timeout: 30 * 60_000,
  expect: { timeout: 60_000 },
  fullyParallel: true,
  workers: 1,
  reporter: 'list',
  projects: [{ name: 'electron' }],
});
