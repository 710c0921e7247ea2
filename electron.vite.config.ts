import { globSync } from 'node:fs';
import { basename } from 'node:path';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';
import { libraryTypes } from './scripts/package/library-types.ts';

const workers = Object.fromEntries(
  globSync('{runtime,engine}/**/*.worker.ts').map((path) => [basename(path, '.ts'), path]),
);

/** Needed before the canvas can show. Bundled, they load as a few files instead of hundreds. */
const START_UP_PACKAGES = ['zod', 'yaml', '@orpc/server', '@orpc/client', '@orpc/contract', 'env-paths', 'commander'];

/** The same for what every run needs. */
const RUN_PACKAGES = ['ajv', 'ajv-formats', 'lru-cache', 'eventsource-parser'];

/** Naming `FormData` makes Node load all of `fetch`, and the window's first call would wait for that. */
const spareFetch: Plugin = {
  name: 'spare-fetch',
  transform: {
    filter: { id: /@orpc/, code: 'instanceof FormData' },
    handler: (code) => code.replaceAll(/([\w.]+) instanceof FormData/g, "($1?.[Symbol.toStringTag] === 'FormData')"),
  },
};

export default defineConfig({
  main: {
    plugins: [libraryTypes, spareFetch],
    build: {
      externalizeDeps: { exclude: [...START_UP_PACKAGES, ...RUN_PACKAGES] },
      reportCompressedSize: false,
      rolldownOptions: {
        input: {
          main: 'electron/main.ts',
          engine: 'electron/engine-entry.ts',
          cli: 'cli/main.ts',
          launcher: 'cli/launcher.ts',
          library: 'runtime/release/index.ts',
          ...workers,
        },
        preserveEntrySignatures: 'exports-only',
        // One flat folder, because `workerUrl` looks beside its caller.
        output: { format: 'es', entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      externalizeDeps: false,
      rolldownOptions: {
        input: { preload: 'electron/preload.ts' },
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [react(), tailwindcss()],
    build: {
      minify: true,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 5000,
      // The content security policy allows no inlined fonts.
      assetsInlineLimit: 0,
      rolldownOptions: {
        input: 'renderer/index.html',
        // Libraries mark files with "use client", which means nothing without a server.
        onwarn: (warning, warn) => void (warning.code !== 'MODULE_LEVEL_DIRECTIVE' && warn(warning)),
      },
    },
  },
});
