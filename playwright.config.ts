import { defineConfig } from '@playwright/test';
import { findOnPath } from './scripts/test-hosts.ts';

export default defineConfig({
  testDir: 'e2e',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  fullyParallel: true,
  // Windows can run side by side only on displays of their own.
  workers: findOnPath('Xvfb') ? 2 : 1,
  reporter: 'list',
  // A spec runs in both hosts unless it is tagged with one.
  projects: [
    { name: 'electron', grepInvert: /@browser/ },
    // These use nothing that differs between the hosts, and are the slowest.
    { name: 'browser', grepInvert: /@electron/, testIgnore: /(canvas|editor|evals|fork|history)\.spec/ },
  ],
});
