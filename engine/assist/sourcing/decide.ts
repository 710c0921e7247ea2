import { termsOf } from '#runtime/tools/trust/terms.ts';
import { trustOf } from '#runtime/tools/trust/trust.ts';
import type { SourceRef } from '#shared/api/sourcing.ts';
import { StudioError } from '#shared/errors.ts';
import { type Outcome, recommend, type Tested } from '#shared/exchange/onboarding.ts';
import type { Decision } from '#shared/exchange/sourcing.ts';
import { listedHosts } from '#shared/tools/hosts.ts';
import type { Edit } from '#shared/workspace/edits.ts';
import type { Case } from '#shared/workspace/suite.ts';
import { caseIds } from '../../exchange/cases/case-ids.ts';
import { cancelJob } from '../../jobs/control.ts';
import type { Studio } from '../../studio/studio.ts';
import { toolEnvironmentOf } from '../../workspace/tool-environment.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { checksFor } from '../onboarding/audit.ts';
import { saveReview, withReviews } from '../onboarding/reviews.ts';
import { advance, findSource, readNeed, sourcingJobs } from './board.ts';
import { addDocuments } from './documents-bundle.ts';
import { permitting, testRecordings } from './examinee.ts';
import { bundleWithSource, resolvedAlone, webTool } from './source-bundle.ts';

const DECIDED = { accept: 'accepted', redo: 'redo', reject: 'rejected' } as const;

/** Adds the parameter's value, its cases and their recordings, as one step that can be undone. */
async function addSite(studio: Studio, job: string, { candidates }: Tested): Promise<void> {
  const { source, value, models } = sourcingJobs(studio).spec<'site-test'>(job);
  const workspace = workspaceOf(studio);
  const { bundle, isNew, parameter, tool } = bundleWithSource(
    await workspace.load(),
    readNeed(studio, source.need),
    value,
  );
  const { id, name, summary, instructions, parameters, tools } = bundle;
  const [target, when] = [{ kind: 'bundle', id } as const, { [parameter]: value }];
  const filled = webTool(resolvedAlone(bundle, when), tool.name);
  const existing = isNew ? [] : ((await workspace.suite(target))?.cases ?? []);
  const ids = caseIds(existing);
  const [host = value] = listedHosts([value]);
  const context = permitting(filled);
  const cases = candidates
    .filter(({ question }) => !existing.some((one) => one.input === question && one.when?.[parameter] === value))
    .map((candidate): Case => ({
      id: ids.fromText(candidate.question),
      input: candidate.question,
      when,
      ...(context && { context }),
      expect: checksFor(candidate, { retrieves: host, cites: host }),
      generated: { model: models.writer.ref, source: candidate.document, passage: candidate.passage },
    }));
  const edits: Edit[] = isNew
    ? [{ op: 'create', target, fields: { name, summary, instructions, parameters, tools, cases } }]
    : [
        { op: 'set', target, field: 'parameters', value: parameters },
        { op: 'add-cases', target, cases },
      ];
  const recordings = testRecordings(studio, job).map((file): Edit => ({ op: 'write-file', ...file }));
  await workspace.edit(`Add the source ${value}`, [...edits, ...recordings]);

  const terms = termsOf(filled, studio.root, id);
  const trust = trustOf(toolEnvironmentOf(studio));
  if (!filled.url && terms.hosts.every((one) => one === host)) trust.grant([trust.requestFor(terms)]);
}

async function decide(studio: Studio, ref: SourceRef, job: string, tested: Tested, decision: Decision): Promise<void> {
  if (decision.verdict === 'accepted') {
    // Failed cases are kept too: a suite of passes alone would flatter the source.
    const candidates = tested.candidates.filter(({ outcome }) => outcome === 'passed' || outcome === 'failed');
    await (ref.site ? addSite : addDocuments)(studio, job, { ...tested, candidates });
  }
  advance(studio, ref, { decision });
}

/** Only a source whose unclear cases could change the verdict waits for a person. */
export async function decideIfClear(studio: Studio, ref: SourceRef, job: string, found: Tested): Promise<void> {
  const tested = { ...found, candidates: withReviews(studio, job, found.candidates) };
  const { verdict, reasons } = recommend(tested);
  if (verdict === 'review') return;
  await decide(studio, ref, job, tested, { verdict: DECIDED[verdict], by: 'test', reasons });
}

export async function reviewCase(studio: Studio, ref: SourceRef, index: number, outcome: Outcome): Promise<void> {
  const { source } = findSource(studio, ref);
  if (source.decision?.verdict === 'accepted')
    throw new StudioError('refused', 'Its cases are in the bundle’s suite by now.');
  saveReview(studio, source.test, index, outcome);
  const { test, decision } = findSource(studio, ref).source;
  if (test?.job.status === 'completed' && decision?.by !== 'person')
    await decideIfClear(studio, ref, test.job.id, test);
}

/** Also puts a source back whose addition was undone. */
export async function acceptAnyway(studio: Studio, ref: SourceRef): Promise<void> {
  const { name, test } = findSource(studio, ref).source;
  if (test?.job.status !== 'completed') throw new StudioError('refused', `${name} has not finished its test.`);
  await decide(studio, ref, test.job.id, test, { verdict: 'accepted', by: 'person', reasons: recommend(test).reasons });
}

export async function rejectSource(studio: Studio, ref: SourceRef, reason: string): Promise<void> {
  const { name, review, test } = findSource(studio, ref).source;
  for (const work of [review, test]) if (work && work.job.status !== 'completed') await cancelJob(studio, work.job.id);
  if (findSource(studio, ref).source.decision?.verdict === 'accepted') {
    throw new StudioError('refused', `${name} is accepted already. Take it out of its bundle instead.`);
  }
  advance(studio, ref, { decision: { verdict: 'rejected', by: 'person', reasons: reason ? [reason] : [] } });
}
