import { resolve } from 'node:path';
import type { Command } from 'commander';
import { StudioError } from '#shared/errors.ts';
import { type CommonFlags, portNumber, print, progress } from '../command.ts';

/** The folder named, or the current one if it is a workspace. With neither, the host opens the last one used. */
async function folderToOpen(named: string | undefined): Promise<string | undefined> {
  const { isWorkspace } = await import('#engine/studio/starter.ts');
  const folder = resolve(named ?? '.');
  if (isWorkspace(folder)) return folder;
  if (named === undefined) return undefined;
  throw new StudioError(
    'invalid',
    `“${named}” is not a command, and ${folder} has no studio.yaml. Make a workspace with bundle-studio init, or see --help.`,
  );
}

export function registerStudio(program: Command): void {
  program
    .argument('[dir]', 'open this workspace in the desktop app')
    .action(async (dir: string | undefined, flags: CommonFlags) => {
      if (program.args.length > 1) throw new StudioError('invalid', `“${dir}” is not a command. See --help.`);
      const folder = await folderToOpen(dir ?? flags.workspace);
      const obstacle = await (await import('../desktop.ts')).runDesktop(folder, flags);
      if (!obstacle) return;
      progress(`${obstacle}, so the studio is served to your browser instead.`);
      await (await import('../serve/serve.ts')).serve(folder, flags);
    });

  program
    .command('serve [dir]')
    .description('serve the studio on loopback and print its address')
    .option('--port <n>', 'the port (default: any free one)', portNumber)
    .action(async (dir: string | undefined, _flags, command: Command) => {
      const flags = command.optsWithGlobals<CommonFlags & { port?: number }>();
      const folder = await folderToOpen(dir ?? flags.workspace);
      await (await import('../serve/serve.ts')).serve(folder, flags);
    });

  program
    .command('init <dir>')
    .description('copy the starter workspace')
    .option('--empty', 'make a workspace with no agents or bundles')
    .action(async (dir: string, _flags, command: Command) => {
      const flags = command.optsWithGlobals<CommonFlags & { empty?: boolean }>();
      const workspace = resolve(dir);
      (await import('#engine/studio/starter.ts')).createWorkspace(workspace, flags.empty ? 'empty' : 'starter');
      print(
        { json: { workspace }, text: `Made a workspace in ${workspace}. Open it with: bundle-studio ${dir}` },
        flags,
      );
    });
}
