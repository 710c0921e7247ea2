// Lints and type-checks the training recipe. The two tools go in a virtual environment of their own, made on first use.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

const isWindows = process.platform === 'win32';
const folder = resolve('node_modules', '.cache', 'python-lint');
const python = join(folder, isWindows ? 'Scripts' : 'bin', 'python');
const run = (command: string, ...args: string[]) => execFileSync(command, args, { cwd: 'training', stdio: 'inherit' });

if (!existsSync(folder)) run(isWindows ? 'python' : 'python3', '-m', 'venv', folder);
run(python, '-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', '-r', 'lint-requirements.txt');
run(python, '-m', 'ruff', 'check', '--no-cache');
run(python, '-m', 'ruff', 'format', '--check', '--no-cache');
run(python, '-m', 'mypy', '--cache-dir', join(folder, 'mypy'), 'conflicts');
