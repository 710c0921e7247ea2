import { chooseRealModel } from '#runtime/models/ask-json.ts';
import { estimateSpend } from '#runtime/models/spending.ts';
import { estimateTokens } from '#runtime/formats/token-estimate.ts';
import type { Coverage } from '#shared/drafts/coverage.ts';
import { CASE_COUNT, type DraftRequest } from '#shared/drafts/draft.ts';
import { StudioError } from '#shared/errors.ts';
import type { Cap, SpendEstimate } from '#shared/jobs/job.ts';
import { DEFAULT_MODEL } from '#shared/workspace/agent.ts';
import type { Bundle } from '#shared/workspace/bundle.ts';
import { takenIds } from '#shared/workspace/object-kinds.ts';
import { declaredToolNames } from '#shared/workspace/tools.ts';
import { objectKey, type Workspace } from '#shared/workspace/workspace.ts';
import { appliesTo } from '../../evals/draft.ts';
import type { RunningJob } from '../../jobs/control.ts';
import { frozenModel } from '../../jobs/frozen-model.ts';
import { blobsOf } from '../../store/stored-blobs.ts';
import type { Studio } from '../../studio/studio.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { findCoverage } from '../../evals/sentence-coverage.ts';
import { sortFiles } from './describe.ts';
import { type Spec, startDraftJob } from './job.ts';
import { freezeSubject, requireBundle } from './subject.ts';

/** Calls, and the tokens that each takes in and gives out. A case is written and judged, and some are written again. */
const EACH_CASE = { calls: 2.5, input: 300, output: 80 };
const THE_BUNDLE = { calls: 7, input: 250, output: 150 };
const EACH_TRIAL = { calls: 4, input: 700, output: 80 };

export interface Asked {
  request: DraftRequest;
  model: string;
}

function bundlesFor(workspace: Workspace, request: DraftRequest): Bundle[] {
  if (request.kind === 'bundle') return [];
  if (request.bundle !== undefined) return [requireBundle(workspace, request.bundle)];
  return workspace.bundles.filter(({ id }) => !workspace.caseCounts[objectKey({ kind: 'bundle', id })]);
}

export async function readCoverage(studio: Studio, id: string): Promise<Coverage> {
  const { instructions, tools } = requireBundle(await workspaceOf(studio).load(), id);
  const suite = await workspaceOf(studio).suite({ kind: 'bundle', id });
  return findCoverage(instructions, tools.flatMap(declaredToolNames), suite?.cases ?? []);
}

export async function estimateDraft(studio: Studio, { request, model }: Asked): Promise<SpendEstimate> {
  const workspace = await workspaceOf(studio).load();
  const bundles = bundlesFor(workspace, request);
  const parts: [times: number, each: typeof EACH_CASE][] = [];
  const withText = (each: typeof EACH_CASE, text: string) => ({ ...each, input: each.input + estimateTokens(text) });
  if (request.kind === 'cases') parts.push([bundles.length * request.count, EACH_CASE]);
  if (request.kind === 'bundle')
    parts.push([1, withText(THE_BUNDLE, request.description)], [request.count, EACH_CASE], [request.count, EACH_TRIAL]);
  for (const { id, instructions } of request.kind === 'try' ? bundles : []) {
    const cases = workspace.caseCounts[objectKey({ kind: 'bundle', id })] ?? 0;
    parts.push([Math.min(cases, CASE_COUNT.most), withText(EACH_TRIAL, instructions)]);
  }
  const total = (size: (each: typeof EACH_CASE) => number) =>
    Math.ceil(parts.reduce((sum, [times, each]) => sum + times * each.calls * size(each), 0));
  return estimateSpend(
    await chooseRealModel(studio.host, model),
    total(() => 1),
    total(({ input }) => input),
    total(({ output }) => output),
  );
}

async function frozenInput(
  studio: Studio,
  workspace: Workspace,
  request: DraftRequest,
  given: Map<string, Buffer>,
): Promise<Omit<Spec, 'request' | 'model' | 'judge'>> {
  if (request.kind === 'bundle') {
    if (!request.description) throw new StudioError('invalid', 'Say in a sentence or two what the bundle is to do.');
    const { files, notes } = await sortFiles(given, blobsOf(studio));
    const taken = [
      ...takenIds(workspace, 'bundle'),
      ...workspace.bundles.flatMap(({ records = {} }) => Object.keys(records)),
    ];
    return { subjects: [], description: { text: request.description, files, taken }, notes };
  }
  const subjects: Spec['subjects'] = [];
  for (const { id, tools } of bundlesFor(workspace, request))
    subjects.push({ ...(await freezeSubject(studio, workspace, id)), written: tools });
  const [first] = subjects;
  if (!first) throw new StudioError('refused', 'No bundle is without cases. Name one to draft more for it.');
  if (request.kind === 'cases') return { subjects, notes: [] };

  const applying = first.cases.filter((testCase) => appliesTo(first.snapshot.config, first.id, testCase));
  const notes =
    applying.length > CASE_COUNT.most
      ? [`Only the first ${CASE_COUNT.most} cases are tried. An eval runs them all.`]
      : [];
  const suite = await workspaceOf(studio).suite({ kind: 'bundle', id: first.id });
  return { subjects: [{ ...first, cases: applying.slice(0, CASE_COUNT.most) }], threshold: suite?.threshold, notes };
}

export async function startDraft(
  studio: Studio,
  { request, model: ref, cap, files = new Map() }: Asked & { cap?: Cap; files?: Map<string, Buffer> },
): Promise<RunningJob> {
  const workspace = await workspaceOf(studio).load();
  const model = await chooseRealModel(studio.host, ref);
  const judge = await chooseRealModel(studio.host, workspace.judge ?? DEFAULT_MODEL).catch(() => model);
  const input = await frozenInput(studio, workspace, request, files);
  return startDraftJob(
    studio,
    { request, model: frozenModel(model), judge: frozenModel(judge), ...input },
    { model, judge },
    cap,
  );
}
