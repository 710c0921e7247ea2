import { resolve } from 'node:path';
import type { LaunchOptions } from './engine-messages.ts';

const OPTIONS_FLAG = '--launch-options=';

/** `[DIR]`, and the options that the command line passes on. Other switches are Chromium's. */
export function parseLaunchArguments(argv: string[], isPackaged: boolean, cwd: string): LaunchOptions {
  // Unpackaged, the first argument after the executable is the app's own folder.
  const folder = argv.filter((argument) => !argument.startsWith('-'))[isPackaged ? 1 : 2];
  const options = argv.find((argument) => argument.startsWith(OPTIONS_FLAG))?.slice(OPTIONS_FLAG.length);
  return { ...(JSON.parse(options ?? '{}') as LaunchOptions), ...(folder && { root: resolve(cwd, folder) }) };
}
