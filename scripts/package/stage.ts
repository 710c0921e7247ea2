import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '#runtime/base/package.ts';
import manifest from '../../package.json' with { type: 'json' };

const COPIED = [
  'out',
  'agents',
  'bundles',
  'workflows',
  join('assets', 'conflict-model'),
  join('assets', 'window-icon.png'),
  'package-lock.json',
  '.npmrc',
];

/** Makes the folder that becomes the app. The project's own manifest will not do, since it depends on Electron. */
export function stageApp(folder: string): void {
  const { name, productName, version, description, author, type, main, optionalDependencies } = manifest;
  const { electron, ...dependencies } = manifest.dependencies;
  const about = { name, productName, version, description, author, type, main, desktopName: `${name}.desktop` };

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const path of COPIED) cpSync(join(packageRoot, path), join(folder, path), { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...about, dependencies, optionalDependencies }));
  // Not `npm ci`, which refuses a lock that lists more than the manifest. The locked versions hold all the same.
  execSync('npm install --omit=dev --ignore-scripts --prefer-offline', { cwd: folder, stdio: 'inherit' });
}
