import { globSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

const files = globSync('{shared,runtime,engine,cli,electron,renderer,bench,scripts,testing}/**/*.test.{ts,tsx}');
/** A file that replaces a module, a global or the clock gets a process of its own. The rest load the code only once. */
const replacing = files.filter((file) =>
  /\bvi\.(mock|stub|spyOn|useFakeTimers|setSystemTime)/.test(readFileSync(file, 'utf8')),
);

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: { name: 'shared', include: files.filter((file) => !replacing.includes(file)), isolate: false },
      },
      { extends: true, test: { name: 'isolated', include: replacing } },
    ],
    // The default leaves a core free, which on two cores doubles the time.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
