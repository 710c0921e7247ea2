import { type Command, Option } from 'commander';
import type { Studio } from '#engine/studio/studio.ts';
import { StudioError } from '#shared/errors.ts';
import { formatMoment, listSome } from '#shared/format.ts';
import { jsonOrText } from '#shared/tools/exact-json.ts';
import { waitsIn } from '#shared/workflows/waits.ts';
import { namedValue, type Report, withStudio } from '../command.ts';
import { type CapFlags, capFrom, withCapFlags } from './cap-flags.ts';
import { encodingOption, withImport } from './encoding-option.ts';
import { upload } from './run.ts';
import type { WorkflowStatus } from '#shared/workflows/run.ts';

interface RunFlags extends CapFlags {
  input: [name: string, value: string][];
  live?: boolean;
  context?: Record<string, string>;
  encoding?: string;
}

interface ResumeFlags extends CapFlags {
  approve?: boolean;
  decline?: boolean;
  answer?: string;
  wait?: string;
}

const CANCEL_OUTCOMES: Partial<Record<WorkflowStatus, string>> = {
  cancelled: 'The run is cancelled.',
  completed: 'The run had completed already, so nothing was cancelled.',
};

async function loadEngine() {
  const [runs, store, report] = await Promise.all([
    import('#engine/workflows/runs.ts'),
    import('#engine/workflows/store.ts'),
    import('./workflow-report.ts'),
  ]);
  return { ...runs, ...store, ...report };
}

async function run(studio: Studio, id: string, flags: RunFlags, signal: AbortSignal): Promise<Report> {
  const { runnableWorkflow, startWorkflow, followRun } = await loadEngine();
  const { workspaceOf } = await import('#engine/workspace/workspace.ts');
  const declared = runnableWorkflow(await workspaceOf(studio).load(), id).inputs;
  const inputs = [...Map.groupBy(flags.input, ([name]) => name)].flatMap(([name, pairs]) => {
    const values = pairs.map(([, value]) => value);
    const type = declared[name]?.type;
    if (type === 'files') return [];
    if (values.length > 1 && type !== 'list') throw new StudioError('invalid', `--input ${name} is given twice.`);
    return [[name, values.length > 1 ? values : values[0]] as const];
  });
  const files = await Promise.all(
    flags.input
      .filter(([name]) => declared[name]?.type === 'files')
      .map(async ([input, path]) => ({ input, ...(await upload(path, flags.encoding)) })),
  );
  const { live, context } = flags;
  const start = { workflow: id, inputs: Object.fromEntries(inputs), files, live, context, cap: capFrom(flags) };
  const running = await startWorkflow(studio, start);
  return followRun(studio, running.id, running, signal);
}

async function resume(studio: Studio, id: string, flags: ResumeFlags, signal: AbortSignal): Promise<Report> {
  const { readRun, respondToRun, resumeWorkflow, followRun } = await loadEngine();
  const { events } = readRun(studio, id);
  const { answer } = flags;
  const approved = flags.approve ?? (flags.decline ? false : undefined);
  if (approved === undefined && answer === undefined)
    return followRun(studio, id, await resumeWorkflow(studio, id, { cap: capFrom(flags) }), signal, events.length);
  const asked = waitsIn(events).filter(({ kind }) => kind !== 'pause');
  // A command that is typed twice must not approve the next item unseen.
  if (flags.wait === undefined && asked.length > 1) {
    const choices = asked.map((each) => `${each.id} (${each.item ?? each.step.title})`);
    throw new StudioError('invalid', `Several requests are waiting. Choose one with --wait: ${listSome(choices, 12)}.`);
  }
  const wait = flags.wait ?? asked[0]?.id;
  if (wait === undefined)
    throw new StudioError('conflict', 'The run has asked nothing, so nothing was done. Resume it with no response.');
  const running = await respondToRun(studio, id, { wait, approved, answer }, capFrom(flags));
  return followRun(studio, id, running, signal, events.length);
}

export function registerWorkflow(parent: Command): void {
  const workflow = parent.command('workflow').description('run a workflow, and go on with its runs');
  const addInput = (pair: string, earlier: RunFlags['input']) => [...earlier, ...Object.entries(namedValue(pair))];
  withCapFlags(workflow.command('run'))
    .description('run a workflow until it ends or has to wait')
    .argument('<id>', 'the id of the workflow')
    .option('--input <name=value>', 'give an input; repeat it for a list or for files', addInput, [])
    .option('--live', 'let approved outside effects really happen')
    .option('--context <name=value>', 'set a value of the run’s context (repeatable)', namedValue)
    .addOption(encodingOption())
    .action((id: string, flags: RunFlags, command: Command) =>
      withImport(command, (studio, signal) => run(studio, id, flags, signal)),
    );
  withCapFlags(workflow.command('resume'))
    .description('go on from a wait, a failure or a kill')
    .argument('<run>', 'the id of the run')
    .addOption(new Option('--approve', 'approve what it waits for').conflicts(['decline', 'answer']))
    .addOption(new Option('--decline', 'decline what it waits for').conflicts('answer'))
    .option('--answer <text>', 'answer its question')
    .option('--wait <id>', 'which of several waits this is for')
    .action((id: string, flags: ResumeFlags, command: Command) =>
      withStudio(command, (studio, signal) => resume(studio, id, flags, signal)),
    );
  workflow
    .command('event')
    .description('tell a run of an outside event, and go on if it waits for it')
    .argument('<run>', 'the id of the run')
    .argument('<name>', 'the name of the event')
    .option('--data <value>', 'JSON or text, which becomes the output of the step that waits', jsonOrText)
    .option('--wait <id>', 'which of several waits this is for (default: the first)')
    .action((id: string, name: string, { data, wait }: { data?: unknown; wait?: string }, command: Command) =>
      withStudio(command, async (studio, signal) => {
        const { readRun, sendEvent, followRun } = await loadEngine();
        const from = readRun(studio, id).events.length;
        return followRun(studio, id, await sendEvent(studio, id, { name, data, wait }), signal, from);
      }),
    );
  workflow
    .command('cancel')
    .description('end a run for good')
    .argument('<run>', 'the id of the run')
    .action((id: string, _flags: object, command: Command) =>
      withStudio(command, async (studio) => {
        const { findRun } = await import('#engine/workflows/store.ts');
        const { cancelJob } = await import('#engine/jobs/control.ts');
        await cancelJob(studio, findRun(studio, id).id);
        const { status } = findRun(studio, id);
        return {
          json: { id, status },
          text: CANCEL_OUTCOMES[status] ?? 'The run was told to stop.',
        };
      }),
    );
  workflow
    .command('runs')
    .description('list a workflow’s runs, newest first')
    .argument('<id>', 'the id of the workflow')
    .action((id: string, _flags: object, command: Command) =>
      withStudio(command, async (studio) => {
        const { listRuns } = await import('#engine/workflows/store.ts');
        const { workspaceOf } = await import('#engine/workspace/workspace.ts');
        const { workflowNamed } = await import('#shared/workflows/config.ts');
        const runs = listRuns(studio, id).map(({ job, ...each }) => ({ ...each, startedAt: job.startedAt }));
        // Runs outlive their workflow, so its id is checked only where there are none.
        if (runs.length === 0) workflowNamed(await workspaceOf(studio).load(), id);
        const lines = runs.map((each) =>
          [each.id, each.status.padEnd(11), formatMoment(each.startedAt), each.title].join('  '),
        );
        return { json: { runs }, text: lines.join('\n') || `“${id}” has no runs.` };
      }),
    );
}
