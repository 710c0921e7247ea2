// Installs the dependencies when they are missing or out of date. It is type-checked JavaScript with no imports from
// packages, because on a fresh clone it runs before anything is installed, on a Node that cannot read TypeScript.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** @typedef {Record<string, { version?: string, optional?: boolean }>} Packages */

const INSTALLED = 'node_modules/.package-lock.json';

/** @param {string} lockFile */
function packagesIn(lockFile) {
  /** @type {{ packages: Packages }} */
  const lock = JSON.parse(readFileSync(lockFile, 'utf8'));
  return lock.packages;
}

function isUpToDate() {
  const installed = packagesIn(INSTALLED);
  return Object.entries(packagesIn('package-lock.json')).every(([path, { version, optional }]) =>
    // The root has no entry, and neither has an optional package for another platform.
    path in installed ? installed[path]?.version === version : path === '' || optional,
  );
}

/** @param {string[]} command */
function npm(...command) {
  console.log('Installing dependencies…');
  // The engine warnings are about the system's Node. Everything runs on the pinned one that this installs.
  const flags = ['--ignore-scripts', '--include=dev', '--include=optional', '--loglevel=error'];
  const { status } = spawnSync(['npm', ...command, ...flags].join(' '), { stdio: 'inherit', shell: true });
  process.exitCode = status ?? 1;
}

if (!existsSync(INSTALLED)) npm('ci');
// Not `ci`, which would delete the pinned Node that is running this script. Windows refuses that.
else if (!isUpToDate()) npm('install', '--no-save');
