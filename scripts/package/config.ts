import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Configuration } from 'electron-builder';
import manifest from '../../package.json' with { type: 'json' };
import { builtInRuntimeFiles } from './unpacked.ts';

const { platform, arch } = process;
const LLAMA_PLATFORMS: Partial<Record<typeof platform, string>> = { darwin: 'mac', win32: 'win' };
const llamaPlatform = LLAMA_PLATFORMS[platform] ?? platform;
const llamaBinaries = `${llamaPlatform}-${arch}${platform === 'darwin' && arch === 'arm64' ? '-metal' : ''}`;

const PINNED_NODE = '**/node_modules/node-{linux,win,darwin,bin-darwin}-*';

const LEFT_OUT = [
  '.npmrc',
  'out/main/{cli,launcher}.js',
  'out/main/library{,.js}',
  '**/*.{map,d.ts,d.mts,d.cts}',
  // Sources to compile from, and binaries for other machines.
  '**/node_modules/better-sqlite3/{deps,src}',
  '**/node_modules/@anthropic-ai/sdk/src',
  `**/node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}.node)`,
  '**/node_modules/node-llama-cpp/llama/gitRelease.bundle',
  `**/node_modules/@node-llama-cpp/!(${llamaBinaries})`,
  `**/node_modules/onnxruntime-node/bin/*/!(${platform})`,
  `**/node_modules/onnxruntime-node/bin/*/*/!(${arch})`,
  '**/node_modules/onnxruntime-node/**/libonnxruntime_providers_*',
  `${PINNED_NODE}/{include,share}`,
  // Text is extracted by unpdf's own build of PDF.js, which reads only character maps and fonts from here.
  '**/node_modules/pdfjs-dist/!(package.json|LICENSE|cmaps|standard_fonts)',
  '**/node_modules/@napi-rs/canvas*',
];

/** The runtime that `require('electron')` would use, so that a machine without internet can package too. */
function runtime(): Pick<Configuration, 'electronDist' | 'electronVersion'> {
  const electronDist = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (!electronDist) return { electronVersion: manifest.dependencies.electron };
  return { electronDist, electronVersion: readFileSync(join(electronDist, 'version'), 'utf8').trim() };
}

/** For this machine's platform and architecture, because npm installs native code for no other. */
export function builderConfig(app: string, output: string): Configuration {
  return {
    ...runtime(),
    appId: 'app.bundle-studio',
    artifactName: '${name}-${version}-${os}-${arch}.${ext}',
    directories: { output },
    icon: 'assets/icon.png',
    files: ['**/*', ...LEFT_OUT.map((pattern) => `!${pattern}{,/**}`)],
    asarUnpack: [
      '**/node_modules/{better-sqlite3,onnxruntime-node}/**',
      `${PINNED_NODE}/**`,
      ...builtInRuntimeFiles(app),
    ],
    npmRebuild: false,
    publish: null,
    electronFuses: {
      runAsNode: false,
      enableNodeOptionsEnvironmentVariable: false,
      enableNodeCliInspectArguments: false,
      grantFileProtocolExtraPrivileges: false,
      enableCookieEncryption: true,
      onlyLoadAppFromAsar: true,
      enableEmbeddedAsarIntegrityValidation: true,
      // Flipping a fuse breaks the signature, without which Apple silicon starts nothing.
      resetAdHocDarwinSignature: true,
    },
    mac: { target: ['dmg', 'zip'], category: 'public.app-category.developer-tools' },
    win: { target: ['nsis', 'zip'] },
    nsis: { oneClick: false, allowToChangeInstallationDirectory: true },
    linux: { target: ['AppImage', 'tar.gz'], category: 'Development' },
  };
}
