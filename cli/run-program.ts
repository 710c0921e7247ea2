import { type Command, CommanderError } from 'commander';
import { messageOf, StudioError } from '#shared/errors.ts';
import { type CommonFlags, EXIT } from './command.ts';

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  return error instanceof StudioError && error.kind !== 'unavailable' ? EXIT.usage : EXIT.failed;
}

/** Runs a command line, with its failures as messages and exit codes. */
export async function runProgram(program: Command): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });

  // If the launcher is killed outright it can forward nothing, and a run must not go on spending unseen.
  if (process.channel) {
    process.on('disconnect', () => process.exit(EXIT.failed));
    process.channel.unref();
  }

  try {
    await program.parseAsync();
  } catch (error) {
    process.exitCode = exitCodeOf(error);
    if (!(error instanceof CommanderError)) process.stderr.write(`${messageOf(error)}\n`);
    if (process.exitCode !== EXIT.ok && program.opts<CommonFlags>().json) {
      const message = messageOf(error).replace(/^error: /, '');
      process.stdout.write(`${JSON.stringify({ error: message }, null, 2)}\n`);
    }
  }
}
