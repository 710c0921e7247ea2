import type { Draft } from '#shared/api/conflicts.ts';
import type { Finding, FindingPlace, FindingsSoFar } from '#shared/conflicts/finding.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import { SYSTEM_ID } from '#shared/workspace/ids.ts';
import { agentsWith, OBJECT_KINDS } from '#shared/workspace/object-kinds.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { Problem, Workspace } from '#shared/workspace/workspace.ts';
import type { Opinions } from '../conflicts/analyser.ts';
import { analyseFully, analysisOf } from '../conflicts/analysis.ts';
import { writtenOpinions } from '../conflicts/deep/as-you-write-settings.ts';
import { latestChecks } from '../conflicts/deep/store.ts';
import { dismissalsOf } from '../conflicts/dismissals.ts';
import { dismissalId, dismissalIds, findingOf, merged } from '../conflicts/findings.ts';
import { measuredFindings } from '../evals/measured.ts';
import { scheduleWarnings } from '../schedules/vet.ts';
import type { Studio } from '../studio/studio.ts';
import { problemsOf } from '../workspace/file-fault.ts';
import { workspaceOf } from '../workspace/workspace.ts';
import { decisionFileWarnings } from './decision-files.ts';
import { looseEnds, strayRecordings } from './loose-ends.ts';

function errorOf(
  workspace: Workspace,
  { kind, message, place, object }: Problem,
  severity: Finding['severity'] = 'error',
): Finding {
  const users = object ? agentsWith(workspace, object).map(({ id }) => id) : [];
  // A broken agent is not among the workspace's agents.
  const agents = object?.kind === 'agent' ? [object.id] : users;
  const origin = object ? OBJECT_KINDS[object.kind].origin(object.id) : SYSTEM_ID;
  return { ...findingOf(severity, kind, message, [{ ...place, origin }]), agents };
}

/** What the model and the evals found earlier. The offline check works without it. */
async function fromHistory(studio: Studio): Promise<{ opinions: Opinions; findings: Finding[] }> {
  try {
    const byAgent = new Map(latestChecks(studio).map(({ agent, opinions }) => [agent, opinions]));
    const anywhere = Object.values(writtenOpinions(studio));
    return { opinions: { byAgent, anywhere }, findings: await measuredFindings(studio) };
  } catch (error) {
    const place = { file: paths.history, line: 1, column: 1, text: '', origin: SYSTEM_ID };
    const message = `Findings from deep checks and evals are not shown. ${messageOf(error)}`;
    return {
      opinions: { byAgent: new Map(), anywhere: [] },
      findings: [findingOf('warning', 'history', message, [place])],
    };
  }
}

/** A measured finding knows the saved text. In a draft it follows its sentence, and goes with it. */
function inDrafts(finding: Finding, drafts: Draft[]): Finding[] {
  const places = finding.places.flatMap((place) => {
    const isAt = ({ target }: Draft) => place.file === OBJECT_KINDS[target.kind].textFile(target.id);
    const text = drafts.findLast(isAt)?.text;
    if (text === undefined || place.start === undefined || text.startsWith(place.text, place.start)) return [place];
    const start = text.indexOf(place.text);
    return start < 0 ? [] : [{ ...place, start, end: start + place.text.length }];
  });
  return places.length === finding.places.length ? [{ ...finding, places }] : [];
}

async function dismissals(studio: Studio): Promise<{ flag: (finding: Finding) => Finding; problems: Problem[] }> {
  try {
    const reasons = await dismissalsOf(studio).reasons();
    const flag = (finding: Finding) => {
      if (finding.severity === 'error' || reasons.size === 0) return finding;
      const id = dismissalIds(finding).find((own) => reasons.has(own));
      // It takes the id on record, so that restoring it removes that entry.
      return id
        ? { ...finding, id: finding.id.replace(dismissalId(finding.id), id), dismissed: reasons.get(id) }
        : finding;
    };
    return { flag, problems: [] };
  } catch (error) {
    return { flag: (finding) => finding, problems: problemsOf(error, paths.dismissals) };
  }
}

/** Whether another version of the workspace has the texts and the pairing behind a measured finding. */
function standsIn(workspace: Workspace, { agents, places, source }: Finding): boolean {
  const agent = workspace.agents.find(({ id }) => agents.includes(id));
  const stands = ({ origin, field, text }: FindingPlace) => {
    if (origin === SYSTEM_ID) return agent?.prompt.includes(text);
    const bundle = workspace.bundles.find(({ id }) => id === origin && agent?.bundles.some(({ use }) => use === id));
    return bundle && (!field || bundle.instructions.includes(text));
  };
  return source !== 'measured' || places.every(stands);
}

/**
 * The findings in the workspace, from every source, errors first, after one more slice of the offline check.
 * `files` is another version of the workspace, to be checked with what this one has learnt.
 */
export async function checkSoFar(
  studio: Studio,
  drafts: Draft[] = [],
  signal?: AbortSignal,
  files = studio,
): Promise<FindingsSoFar> {
  const workspace = await workspaceOf(files).load();
  const [{ opinions, findings: stored }, { flag, problems }] = await Promise.all([
    fromHistory(studio),
    dismissals(files),
  ]);
  const earlier = stored.filter((finding) => files === studio || standsIn(workspace, finding));
  const { lists, checking } = await analysisOf(studio)(workspace, { ask: 'findings', drafts, opinions }, signal);
  const errors = [...workspace.problems, ...problems].map((problem) => errorOf(workspace, problem));
  const warnings = [...workspace.warnings, ...decisionFileWarnings(studio), ...scheduleWarnings(files, workspace)].map(
    (each) => errorOf(workspace, each, 'warning'),
  );
  const { hasFile, data } = workspaceOf(files);
  const known = [...earlier, ...looseEnds(studio, workspace, hasFile), ...(await strayRecordings(workspace, data))];
  const all = [...errors, ...warnings, ...lists.flat(), ...known.flatMap((finding) => inDrafts(finding, drafts))];
  return { findings: merged(all).map(flag), checking };
}

/** Every finding, however long the check takes. `onProgress` gets the share that is done. */
export async function checkWorkspace(
  studio: Studio,
  drafts: Draft[] = [],
  signal?: AbortSignal,
  onProgress?: (done: number) => void,
  files = studio,
): Promise<Finding[]> {
  for (;;) {
    const { findings, checking } = await checkSoFar(studio, drafts, signal, files);
    if (!checking) return findings;
    onProgress?.(checking.done);
  }
}

/** By bundle id: what adding that bundle to the agent would bring, apart from what is already dismissed. */
export async function previewBundles(
  studio: Studio,
  agent: string,
  bundles: string[],
  signal?: AbortSignal,
): Promise<Record<string, Finding[]>> {
  const workspace = await workspaceOf(studio).load();
  if (!workspace.agents.some(({ id }) => id === agent))
    throw new StudioError('not-found', `There is no agent “${agent}”.`);
  const { lists } = await analyseFully(studio, workspace, { ask: 'preview', agent, bundles }, signal);
  const { flag } = await dismissals(studio);
  return Object.fromEntries(
    bundles.map((id, index) => [id, (lists[index] ?? []).filter((finding) => flag(finding).dismissed === undefined)]),
  );
}
