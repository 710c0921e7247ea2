import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  fullyParallel: true,
  workers: 1,
  reporter: 'list',
  // A spec runs in both hosts unless it is tagged with one.
  projects: [
    { name: 'electron', grepInvert: /@browser/ },
    { name: 'browser', grepInvert: /@electron/ },
  ],
});
