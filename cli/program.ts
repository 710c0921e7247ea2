import { Command } from 'commander';
import { VERSION } from '#runtime/base/package.ts';
import { addCommonFlags, progress } from './command.ts';
import { registerCheck } from './commands/check.ts';
import { registerDraft } from './commands/draft.ts';
import { registerEvals } from './commands/evals.ts';
import { registerExport } from './commands/export.ts';
import { registerHistory } from './commands/history.ts';
import { registerHost } from './commands/host.ts';
import { registerImportMaterial } from './commands/import-material.ts';
import { registerImportTools } from './commands/import-tools.ts';
import { registerModels } from './commands/models.ts';
import { registerReview } from './commands/review.ts';
import { registerRun } from './commands/run.ts';
import { registerStudio } from './commands/studio.ts';
import { registerWorkflow } from './commands/workflow.ts';

/** Commands import the engine inside their actions, so that each loads only what it uses. */
export function buildProgram(): Command {
  const program = new Command('bundle-studio')
    .description('Compose agents from bundles, find where their instructions clash, and measure the harm.')
    .version(VERSION)
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();
  addCommonFlags(program);
  registerStudio(program);
  registerCheck(program);
  registerReview(program);
  registerRun(program);
  registerWorkflow(program);
  registerEvals(program);
  registerHost(program, async (host, root) => {
    const { runSchedulesBesideHost } = await import('#engine/schedules/beside-host.ts');
    await runSchedulesBesideHost(host, root, progress)();
  });
  const importCommand = program
    .command('import')
    .description('bring cases, tools, skills and bundles into the workspace')
    .option('--dry-run', 'show what would be imported and write nothing');
  registerImportMaterial(importCommand);
  registerImportTools(importCommand);
  registerDraft(program);
  registerExport(program);
  registerModels(program);
  registerHistory(program);
  // Last, since commands inherit it: a mistyped command is then named, instead of its arguments being counted.
  return program.allowExcessArguments();
}
