import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { jsonReport, outcomeOf, textReport } from '#engine/evals/reports/summary.ts';
import type { RunningJob } from '#engine/evals/run/control.ts';
import type { Shard } from '#engine/evals/store/job-types.ts';
import { jobsOf } from '#engine/evals/store/jobs.ts';
import { readRun } from '#engine/evals/views.ts';
import type { Studio } from '#engine/studio.ts';
import { workspaceOf } from '#engine/workspace/workspace.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import type { Plan } from '#shared/evals/measurements.ts';
import { isResumable, type JobOptions } from '#shared/evals/run.ts';
import { formatPoints } from '#shared/format.ts';
import { paths } from '#shared/workspace/paths.ts';
import { EXIT, progress, type Report } from '../../command.ts';
import { describeForecast, exitCodeOfStopped, follow, showWarnings } from './follow.ts';

interface JobFlags {
  concurrency?: number;
  fresh?: boolean;
  maxAge?: number;
  maxCost?: number;
  maxTokens?: number;
}

export interface ReportFlags {
  junit?: string;
  markdown?: string;
  csv?: string;
  save?: boolean;
}

export interface EvalFlags extends JobFlags, ReportFlags {
  plan?: Plan;
  trials?: number;
  estimate?: boolean;
  resume?: boolean;
  retryErrors?: boolean;
  shard?: Shard;
  out?: string;
}

export interface BlameFlags extends JobFlags {
  bundle: string;
  suite: string;
}

const VERDICT_CODES = { pass: EXIT.ok, fail: EXIT.failed, inconclusive: EXIT.inconclusive };

// `release` and `merge` call no model, so they do without the agent SDK.
const launcher = () => import('#engine/evals/run/launch.ts');

function jobOptions({ concurrency, fresh, maxAge, maxCost, maxTokens }: JobFlags): JobOptions {
  const cap = maxCost || maxTokens ? { cost: maxCost, tokens: maxTokens } : undefined;
  return { concurrency, fresh, maxAgeDays: maxAge, cap };
}

async function write(file: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text);
  } catch (error) {
    throw new StudioError('invalid', `${file} cannot be written: ${messageOf(error)}. The run itself is stored.`);
  }
}

async function report(studio: Studio, id: string, flags: ReportFlags): Promise<Report> {
  const run = await readRun(studio, id);
  for (const format of ['junit', 'markdown', 'csv'] as const) {
    const file = flags[format];
    if (file)
      await write(file, (await (await import('#engine/evals/reports/report.ts')).evalReport(studio, id, format)).text);
  }
  if (flags.save && run.gate) await (await import('#engine/evals/review.ts')).saveResult(studio, id);
  if (isResumable(run.status))
    progress(`${outcomeOf(run).sentence}\nGo on with: bundle-studio eval ${run.agent} --resume`);
  const exitCode = run.status === 'completed' ? VERDICT_CODES[outcomeOf(run).verdict] : exitCodeOfStopped(run);
  return { json: jsonReport(run), text: textReport(run), exitCode };
}

async function resume(studio: Studio, agent: string, flags: EvalFlags): Promise<RunningJob> {
  await workspaceOf(studio).load();
  const jobs = jobsOf(studio);
  const runs = [...jobs.list('eval', agent), ...jobs.list('shard', agent)].sort(
    (a, b) => b.job.startedAt - a.job.startedAt,
  );
  const isAsked = (id: string) => {
    const { task } = jobs.spec(id);
    return (
      !flags.shard ||
      (task.kind === 'shard' && task.shard.index === flags.shard.index && task.shard.of === flags.shard.of)
    );
  };
  const last = runs.find(({ job }) => (flags.retryErrors || isResumable(job.status)) && isAsked(job.id));
  if (!last)
    throw new StudioError(
      'not-found',
      `“${agent}” has no ${flags.retryErrors ? 'run to retry' : 'unfinished run to resume'}.`,
    );
  const { plan, trials } = last.about;
  if ((flags.plan ?? plan) !== plan || (flags.trials ?? trials) !== trials) {
    throw new StudioError(
      'invalid',
      `The unfinished run has --plan ${plan} --trials ${trials}, and goes on with those.`,
    );
  }
  const { cap, concurrency } = jobOptions(flags);
  return (await launcher()).resumeJob(studio, last.job.id, { cap, concurrency, retryErrors: flags.retryErrors });
}

async function prepare(studio: Studio, agent: string, flags: EvalFlags) {
  const { prepareEval } = await import('#engine/evals/evaluate.ts');
  const request = { agent, plan: flags.plan ?? 'quick', trials: flags.trials, ...jobOptions(flags) };
  const prepared = await prepareEval(studio, request, flags.shard);
  showWarnings(prepared);
  return prepared;
}

async function start(studio: Studio, agent: string, flags: EvalFlags): Promise<RunningJob> {
  const prepared = await prepare(studio, agent, flags);
  const { forecastOf } = await import('#engine/evals/run/forecast.ts');
  const forecast = forecastOf(studio, prepared.rig);
  const job = await (await launcher()).launch(studio, prepared);
  progress(describeForecast(forecast));
  return job;
}

export async function evaluate(studio: Studio, agent: string, flags: EvalFlags, signal: AbortSignal): Promise<Report> {
  if (flags.estimate) {
    const { problems, forecast } = await (await launcher()).estimate(studio, prepare(studio, agent, flags));
    const errors = problems.flatMap(({ severity, message }) => (severity === 'error' ? message : []));
    if (errors.length > 0 || !forecast) throw new StudioError('invalid', errors.join('\n'));
    return { json: { problems, ...forecast }, text: describeForecast(forecast) };
  }
  if (flags.out && !flags.shard && !flags.resume && !flags.retryErrors) {
    throw new StudioError('invalid', '--out is for --shard. For a report, use --junit, --markdown or --csv.');
  }
  const job = await (flags.resume || flags.retryErrors ? resume : start)(studio, agent, flags);
  await follow(job, signal);
  const result = await report(studio, job.id, flags);
  const stored = jobsOf(studio).get(job.id).job;
  const task = stored.kind === 'shard' && stored.status === 'completed' ? jobsOf(studio).spec(job.id).task : null;
  if (task?.kind !== 'shard') return result;
  const { index, of } = task.shard;
  const file = flags.out ?? join(studio.root, paths.history, 'shards', `${agent}-${index}-of-${of}.json`);
  await write(file, (await import('#engine/evals/shards.ts')).shardText(studio, job.id));
  return {
    json: { ...(result.json as object), shard: { index, of, file } },
    text: `Shard ${index} of ${of} is in ${file}.`,
  };
}

async function shardFiles(path: string): Promise<{ name: string; text: string }[]> {
  try {
    if (!(await stat(path)).isDirectory()) return [{ name: path, text: await readFile(path, 'utf8') }];
    const names = (await readdir(path, { recursive: true })).filter((name) => name.endsWith('.json')).sort();
    return await Promise.all(names.map(async (name) => ({ name, text: await readFile(join(path, name), 'utf8') })));
  } catch (error) {
    throw new StudioError('invalid', `The shard ${path} cannot be read: ${messageOf(error)}`);
  }
}

export async function merge(studio: Studio, shards: string[], flags: ReportFlags): Promise<Report> {
  const { mergeShards } = await import('#engine/evals/shards.ts');
  return report(studio, await mergeShards(studio, (await Promise.all(shards.map(shardFiles))).flat()), flags);
}

export async function blame(studio: Studio, agent: string, flags: BlameFlags, signal: AbortSignal): Promise<Report> {
  const [{ prepareBlame }, { readBlame }] = await Promise.all([
    import('#engine/evals/blame/start.ts'),
    import('#engine/evals/blame/blames.ts'),
  ]);
  const prepared = await prepareBlame(studio, {
    agent,
    bundle: flags.bundle,
    suite: flags.suite,
    ...jobOptions(flags),
  });
  showWarnings(prepared);
  const job = await (await launcher()).launch(studio, prepared);
  await follow(job, signal);
  const found = await readBlame(studio, job.id);
  const { id, result, usage, model, dryRun } = found;
  const culprits = (result?.culprits ?? []).map(({ at, editable, ...culprit }) => culprit);
  const suspects = (result?.suspects ?? []).map(({ at, editable, ...suspect }) => suspect);
  const message =
    result?.sentence ?? `${found.halt?.message ?? 'Stopped.'} Run it again to go on: finished trials are reused.`;
  const lines = [
    ...culprits.map(({ file, line, text, effect }) => `${file}:${line}: ${text} (${formatPoints(effect)})`),
    ...suspects.map(({ file, line, text }) => `${file}:${line}: ${text} (not confirmed)`),
  ];
  return {
    json: { culprits, id, outcome: result?.outcome ?? found.status, message, suspects, model, dryRun, usage },
    text: [message, ...lines].join('\n'),
    exitCode: !result
      ? exitCodeOfStopped(found)
      : result.outcome === 'unconfirmed' || dryRun
        ? EXIT.inconclusive
        : EXIT.ok,
  };
}

export async function release(studio: Studio, agent: string, note?: string): Promise<Report> {
  const { makeRelease, NotReleasable } = await import('#engine/evals/releases/release.ts');
  try {
    const { number, path } = await makeRelease(studio, agent, note);
    return { json: { released: true, agent, number, path }, text: `Release ${number} of ${agent} is in ${path}.` };
  } catch (error) {
    if (!(error instanceof NotReleasable)) throw error;
    progress(`Not released. ${error.message}`);
    return {
      json: { released: false, error: error.message },
      text: '',
      exitCode: error.failed ? EXIT.failed : EXIT.inconclusive,
    };
  }
}
