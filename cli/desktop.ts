import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import { packageRoot } from '#runtime/base/package.ts';
import { type CommonFlags, EXIT, modelOverride } from './command.ts';

/** A window that fails this soon never opened. */
const START_UP_MS = 10_000;

function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Requiring `electron` may download its binary, and a failed download must not end this process. */
async function findElectron(): Promise<string | undefined> {
  try {
    const { stdout } = await promisify(execFile)(process.execPath, ['-p', "require('electron')"], { cwd: packageRoot });
    const path = stdout.trim().split('\n').at(-1);
    return path && existsSync(path) ? path : undefined;
  } catch {
    return undefined;
  }
}

/** Runs the desktop app until it is closed. Gives the reason if it cannot be opened. */
export async function runDesktop(folder: string | undefined, flags: CommonFlags): Promise<string | undefined> {
  const options = { root: folder, modelOverride: modelOverride(flags), trustAll: flags.trust };
  if (!hasDisplay()) return 'There is no display';
  const electron = await findElectron();
  if (!electron) return 'The Electron binary is not installed and could not be downloaded';
  // Chromium refuses to start as root with its sandbox on.
  const switches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  const started = Date.now();
  const child = spawn(electron, [packageRoot, ...switches, `--launch-options=${JSON.stringify(options)}`], {
    stdio: 'inherit',
    env,
  });
  const stop = () => child.kill();
  process.on('SIGINT', stop).on('SIGTERM', stop);
  await once(child, 'exit').catch(() => {});
  process.off('SIGINT', stop).off('SIGTERM', stop);
  if (child.exitCode === 0 || child.killed) return undefined;
  if (child.exitCode !== EXIT.usage && Date.now() - started < START_UP_MS) return 'Electron could not start';
  process.exitCode = child.exitCode ?? 1;
  return undefined;
}
