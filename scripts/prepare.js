// npm runs this after installing a checkout, before packing one, and when installing from a git URL.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (existsSync('node_modules/electron-vite')) {
  process.exitCode = spawnSync('npm run build', { stdio: 'inherit', shell: true }).status ?? 1;
} else {
  console.error(
    'Bundle Studio cannot be built, because its devDependencies are not installed.\n' +
      'In a checkout, run npm ci first. For a global install from git, which npm cannot build, ' +
      'run npm pack with the git URL and install the tarball that it makes.',
  );
  process.exitCode = 1;
}
