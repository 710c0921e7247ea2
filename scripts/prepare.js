// npm runs this after installing a checkout, before packing one, and when installing from a git URL.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** @param {string} command */
function run(command) {
  // The build's tools belong in this folder, also when the package itself is installed globally.
  const env = { ...process.env, npm_config_global: 'false', npm_config_location: 'project' };
  process.exitCode = spawnSync(command, { stdio: 'inherit', shell: true, env }).status ?? 1;
}

const { npm_config_global: isGlobal, npm_config_install_links: installsLinks } = process.env;

if (existsSync('node_modules/electron-vite')) {
  run('npm run build');
} else if (isGlobal === 'true' && installsLinks === 'true') {
  run('npm ci --ignore-scripts --include=dev --loglevel=error && npm run build');
} else {
  console.error(
    'Bundle Studio cannot be built, because its devDependencies are not installed.\n' +
      'In a checkout, run npm ci first. For a global install from git, add --install-links: ' +
      'without it, npm links the command to a clone that it then deletes.',
  );
  process.exitCode = 1;
}
