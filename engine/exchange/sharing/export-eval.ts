import { secretsOf } from '#runtime/host/secrets.ts';
import type { Include, ShareFormat } from '#shared/api/sharing.ts';
import type { EvalRun } from '#shared/evals/run.ts';
import { plural } from '#shared/format.ts';
import { evalReport, type ReportFormat } from '../../evals/reports/report.ts';
import { readRun } from '../../evals/views.ts';
import { blobsOf } from '../../store/stored-blobs.ts';
import type { Studio } from '../../studio/studio.ts';
import { examplesOf } from './eval-examples.ts';
import { evalPage } from './html/eval-page.ts';
import { hidePrivate } from './redact.ts';
import { agentName } from './shared-thread.ts';
import { systemPromptOf } from './system-prompt.ts';

function figuresIn({ suites, effects }: EvalRun) {
  return [
    `The verdict, and the scores of ${plural(suites.length, 'suite')}`,
    effects.length > 0 && 'The effect of each bundle on the other suites',
  ];
}

function asPage(studio: Studio, run: EvalRun, name: string, include: Include) {
  const examples = examplesOf(studio, run);
  const systemPrompt = include.prompts ? systemPromptOf(examples[0]?.[0].events ?? [], blobsOf(studio)) : null;
  const tools = include.toolData ? 'with their arguments and results' : 'by name only';
  return {
    text: evalPage(hidePrivate(studio, { run, agentName: name, include, examples, systemPrompt })),
    contents: [
      ...figuresIn(run),
      examples.length > 0 && `${plural(examples.length, 'example')}: the request, the answer, and tool calls ${tools}`,
      systemPrompt !== null && 'The system prompt and the bundles’ instructions',
    ],
  };
}

async function asReport(studio: Studio, run: EvalRun, format: ReportFormat, { prompts, toolData }: Include) {
  // What a check found, and why a trial broke, can quote a tool's data or the prompt.
  const details = prompts && toolData;
  const failures = details ? 'The checks that failed, and what they found' : 'The checks that failed';
  const contents = {
    csv: [
      `A row for each of ${plural(run.usage.trials, 'trial')}: request, answer, outcome, tokens and cost`,
      failures,
    ],
    junit: ['The verdict, and a test for each case', failures],
    markdown: figuresIn(run),
    json: figuresIn(run),
  };
  const { text } = await evalReport(studio, run.id, format, { details });
  return { text: hidePrivate(studio, text), contents: contents[format] };
}

/** `id` is a run's, or an agent's for its latest run. */
export async function exportEval(studio: Studio, id: string, format: ShareFormat<'eval'>, include: Include) {
  await secretsOf(studio.host).hideAll();
  const run = await readRun(studio, id);
  const name = await agentName(studio, run.agent);
  const file = format === 'html' ? asPage(studio, run, name, include) : await asReport(studio, run, format, include);
  return { title: `${run.agent}-eval-${run.id}`, ...file };
}
