import { type Command, InvalidArgumentError } from 'commander';
import { formatBytes } from '#shared/format.ts';
import { describeContents, describePruning } from '#shared/history-size.ts';
import { withStudio } from '../command.ts';

function days(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('Give a whole number of days.');
  return Number(value);
}

export function registerHistory(program: Command): void {
  program
    .command('history')
    .description('show the size of the history, or prune it')
    .option('--prune <days>', 'delete threads, runs and revisions older than this', days)
    .action(({ prune }: { prune?: number }, command: Command) =>
      withStudio(command, async (studio) => {
        await (await import('#engine/workspace/workspace.ts')).workspaceOf(studio).load();
        if (prune !== undefined) {
          const { before, after } = await (await import('#engine/upkeep/prune.ts')).pruneHistory(studio, prune);
          return { json: { before, after }, text: describePruning(before, after) };
        }
        const size = (await import('#engine/upkeep/history-size.ts')).historySize(studio);
        return { json: size, text: `${formatBytes(size.bytes)}: ${describeContents(size)}.` };
      }),
    );
}
