// Makes the runtime's own package: the library and `host`, without the studio. It prints the tarball's path.
import { execSync } from 'node:child_process';
import { cpSync, globSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { build, type Plugin } from 'vite';
import { OLDEST_NODE } from '#runtime/base/node-version.ts';
import { packageRoot } from '#runtime/base/package.ts';
import manifest from '../../package.json' with { type: 'json' };
import { packagedDocs } from './docs.ts';
import { libraryTypes } from './library-types.ts';

const NAME = 'bundle-studio-runtime';
/** The caller's program must share one copy of the SDK, and the SDK installs the other two. All else is bundled. */
const SHARED = ['@openai/agents-core', '@modelcontextprotocol/client', 'zod'] as const;
/** Larger than all the rest, and needed only by a release on a built-in model. */
const OPTIONAL = 'node-llama-cpp';

/** What bundled code reads from beside itself. */
const ASSETS = {
  'emscripten-module.wasm': '@jitl/quickjs-wasmfile-release-sync/dist/emscripten-module.wasm',
  'pdfjs/cmaps': 'pdfjs-dist/cmaps',
  'pdfjs/standard_fonts': 'pdfjs-dist/standard_fonts',
  'pdfjs/LICENSE': 'pdfjs-dist/LICENSE',
};

/** Of pdfjs-dist, only the character maps and fonts are needed. */
const ownCharacterMaps: Plugin = {
  name: 'own-character-maps',
  transform: {
    filter: { id: /unpdf[\\/]dist[\\/]index/ },
    handler(code) {
      const lookUp = 'import.meta.resolve("pdfjs-dist/package.json")';
      if (!code.includes(lookUp)) this.error('unpdf finds its character maps in another way now.');
      return code.replace(lookUp, 'import.meta.resolve("./pdfjs/LICENSE")');
    },
  },
};

const destination = resolve(process.argv[2] ?? join(packageRoot, 'dist'));
const folder = join(destination, NAME);
process.chdir(packageRoot);
rmSync(folder, { recursive: true, force: true });

const workers = globSync('runtime/**/*.worker.ts').map((path) => [basename(path, '.ts'), path] as const);
await build({
  configFile: false,
  logLevel: 'warn',
  plugins: [libraryTypes, ownCharacterMaps],
  ssr: { noExternal: true, external: [...SHARED, OPTIONAL] },
  build: {
    ssr: true,
    outDir: join(folder, 'out'),
    emptyOutDir: true,
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    rolldownOptions: {
      input: { library: 'runtime/release/index.ts', cli: 'cli/runtime-main.ts', ...Object.fromEntries(workers) },
      // One flat folder, because `workerUrl` looks beside its caller.
      output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
    },
  },
});
for (const [to, from] of Object.entries(ASSETS))
  cpSync(join('node_modules', from), join(folder, 'out', to), { recursive: true });
mkdirSync(join(folder, 'docs'));
for (const [path, content] of packagedDocs()) writeFileSync(join(folder, path), content);

const { version, author, type, dependencies } = manifest;
const own = {
  name: NAME,
  version,
  description:
    'Runs a release of Bundle Studio: in your program, or as an OpenAI-compatible endpoint and an MCP server.',
  author,
  type,
  exports: {
    '.': { types: './out/library/index.d.ts', default: './out/library.js' },
    './package.json': './package.json',
  },
  bin: { [NAME]: 'out/cli.js' },
  engines: { node: `>=${OLDEST_NODE}` },
  dependencies: Object.fromEntries(SHARED.map((name) => [name, dependencies[name]])),
  peerDependencies: { [OPTIONAL]: dependencies[OPTIONAL] },
  peerDependenciesMeta: { [OPTIONAL]: { optional: true } },
};
writeFileSync(join(folder, 'package.json'), `${JSON.stringify(own, null, 2)}\n`);
const tarball = execSync(`npm pack --silent ./${NAME}`, { cwd: destination }).toString().trim();
console.log(join(destination, tarball));
