import { splitSentences } from '#runtime/formats/sentences.ts';
import { canRemove } from '#shared/conflicts/fixes.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import type { Part } from '#shared/evals/blame.ts';
import { toolsNamedBy } from '#shared/evals/checks.ts';
import { isSuspectedHarm } from '#shared/evals/harms.ts';
import type { PreflightProblem } from '#shared/evals/run.ts';
import type { SearchRequest } from '#shared/evals/search.ts';
import { plural } from '#shared/format.ts';
import { AGENT_SUITE_ID, SYSTEM_ID } from '#shared/workspace/ids.ts';
import type { Studio } from '../../studio/studio.ts';
import { blamesOf } from '../blame/blames.ts';
import { authoredText, partsOf, placeOf } from '../blame/parts.ts';
import { chosenRun, requireOrigin, requireSuite } from '../blame/start.ts';
import { type Draft, namesOf, readDraft, suitesOf } from '../draft.ts';
import { freezeSubject, type Prepared, prepareJob } from '../run/launch.ts';
import { designOf } from '../statistics/contenders.ts';
import type { FrozenSuite, StoredJob, Subject } from '../store/job-types.ts';
import { jobsOf } from '../store/jobs.ts';
import { LEAST_TO_CONFIRM } from './confirm.ts';
import { type SearchTask, textPrint, usersOf } from './task.ts';
import { isWorkflowKey, subjectRef } from '#shared/evals/subject.ts';
import { workflowNamed } from '#shared/workflows/config.ts';
import { objectKey } from '#shared/workspace/workspace.ts';
import type { Coverage } from '#shared/drafts/coverage.ts';
import { declaredToolNames } from '#shared/workspace/tools.ts';
import { findCoverage } from '../sentence-coverage.ts';

/** A rule against something matters in the rare case, which suites seldom have. */
const PROHIBITION = /\b(?:never|not|no|cannot|avoid|refuse|unless|only)\b|n['’]t\b|不[要得可能许准]|禁止|切勿|严禁/i;

const ownSuiteOf = (bundle: string) => (bundle === SYSTEM_ID ? AGENT_SUITE_ID : bundle);

/** Whoever harms the suite most, or else its owner. */
function likeliestBundle(studio: Studio, draft: Draft, suite: string, run?: StoredJob<'eval'>): string {
  const present = [SYSTEM_ID, ...draft.config.bundles.map(({ id }) => id)];
  const [worst] = (run ? jobsOf(studio).result(run).effects : [])
    .filter((cell) => cell.suite === suite && present.includes(cell.removed))
    .filter((cell) => cell.finding === 'harms' || isSuspectedHarm(cell))
    .sort((a, b) => (a.effect ?? 0) - (b.effect ?? 0));
  return worst?.removed ?? (suite === AGENT_SUITE_ID ? SYSTEM_ID : suite);
}

/** A case with no check can show nothing. */
function scoredSuites(draft: Draft): FrozenSuite[] {
  return suitesOf(draft)
    .map((suite) => ({ ...suite, cases: suite.cases.filter(({ expect }) => expect.length > 0) }))
    .filter(({ cases }) => cases.length > 0);
}

/** Dry run could show no harm, so what is set to it is measured on the search's model. */
function onRealModel({ model, stepModels, ...subject }: Subject, real: Subject['model']): Subject {
  const chosen = (own: Subject['model']) => (own.dryRun ? real : own);
  const steps = stepModels && Object.entries(stepModels).map(([step, own]) => [step, chosen(own)] as const);
  return { ...subject, model: chosen(model), ...(steps && { stepModels: Object.fromEntries(steps) }) };
}

/** Every agent and workflow that the text reaches, each on its own model, with all of its suites. */
async function freezeUsers(studio: Studio, draft: Draft, bundle: string, first: Subject) {
  const { workspace, config } = draft;
  const [subjects, suites, names] = [[first], scoredSuites(draft), namesOf(config)];
  for (const suite of suites) suite.of = { subject: 0, suite: suite.id };
  const untested: string[] = [];
  for (const agent of usersOf(workspace, config.agent, bundle).filter((id) => id !== config.agent)) {
    const ref = subjectRef(agent);
    // One that is still being drawn could not run, and has nothing to show.
    if (ref.kind === 'workflow' && !workspace.caseCounts[objectKey(ref)]) {
      untested.push(workflowNamed(workspace, agent).name);
      continue;
    }
    try {
      const other = await readDraft(studio, agent, workspace);
      const theirs = scoredSuites(other);
      if (theirs.length === 0) {
        untested.push(other.config.name);
        continue;
      }
      const own = await freezeSubject(studio, other.config);
      const subject = subjects.push(onRealModel(own, first.model)) - 1;
      for (const suite of theirs) {
        const id = `${agent}/${suite.id}`;
        suites.push({ ...suite, id, of: { subject, suite: suite.id } });
        const name = namesOf(other.config)[suite.id] ?? suite.id;
        names[id] = suite.id === AGENT_SUITE_ID ? name : `${name} in ${other.config.name}`;
      }
    } catch (error) {
      throw new StudioError(
        'invalid',
        `An edit would reach the ${ref.kind} “${ref.id}”, which cannot run. ${messageOf(error)}`,
      );
    }
  }
  return { subjects, suites, names, untested };
}

/** A suite cannot miss what it never asks for, so a sentence with no case stays. */
function staysInTrim(text: string, bundle: string, keep: string[], coverage: Coverage): (part: Part) => boolean {
  const exercised = new Set(coverage.sentences.flatMap(({ start, by }) => (by ? start : [])));
  const sentences = new Map(splitSentences(text).map((sentence) => [sentence.start, sentence]));
  return (part) => {
    if (!exercised.has(part.at)) return true;
    const { kind, leadIns = [] } = sentences.get(part.at) ?? {};
    const isStructure = kind === 'heading' || !canRemove(placeOf(part, bundle));
    return isStructure || keep.includes(part.text) || [part.text, ...leadIns].some((each) => PROHIBITION.test(each));
  };
}

function problemsWith({ goal, design }: SearchTask, names: Record<string, string>, bundle: string): PreflightProblem[] {
  const { id, cases } = design.target;
  if (goal === 'trim') {
    const message = `${names[bundle]} has no sentence to trim. Those that no case exercises always stay, as do prohibitions, headings and lead-ins.`;
    return design.sentences.length === 0 ? [{ severity: 'error', message }] : [];
  }
  if (cases > LEAST_TO_CONFIRM) return [];
  const effect = cases < 2 ? 'none can be held out' : 'an edit can be found but not confirmed';
  const message = `${names[id]} has ${plural(cases, 'case')}, so ${effect}. That takes ${LEAST_TO_CONFIRM + 1} failing cases.`;
  return [{ severity: cases < 2 ? 'error' : 'warning', message, suite: id }];
}

export async function prepareSearch(studio: Studio, request: SearchRequest): Promise<Prepared<'search'>> {
  const { agent, goal } = request;
  if (isWorkflowKey(agent))
    throw new StudioError('invalid', 'The search works on an agent. Run it on one that the workflow runs.');
  const draft = await readDraft(studio, agent);
  const { workspace, config } = draft;
  const { run, subject } = await chosenRun(studio, config, request.run);
  if (request.bundle !== undefined) requireOrigin(config, request.bundle);
  const suite = goal === 'fix' ? request.suite : ownSuiteOf(request.bundle);
  const frozen = requireSuite(config, scoredSuites(draft), suite);
  const bundle = request.bundle ?? likeliestBundle(studio, draft, suite, run);
  if (subject.model.dryRun)
    throw new StudioError(
      'refused',
      'Dry run ignores instructions, so no edit can be measured on it. Run the evals on a real model.',
    );

  const { untested, ...outline } = await freezeUsers(studio, draft, bundle, subject);
  const inUse = (each: FrozenSuite) => ({
    ...designOf(each),
    subject: each.of?.subject ?? 0,
    isOwn: (bundle === SYSTEM_ID ? each.id : (each.of?.suite ?? each.id)) === ownSuiteOf(bundle),
  });
  const target = inUse(frozen);
  // The owner's suites are the likeliest to suffer, and the check ends at the first that does.
  const others = outline.suites
    .filter(({ id }) => id !== suite)
    .map(inUse)
    .sort((a, b) => Number(b.isOwn) - Number(a.isOwn));
  const sentences = partsOf(workspace, agent, bundle, []);
  const source = { agents: workspace.agents, bundles: workspace.bundles, workflows: workspace.workflows };
  const common = { kind: 'search', agent, bundle, source, untested } as const;
  const keep = (goal === 'trim' && request.keep) || [];
  let task: SearchTask;
  if (goal === 'trim') {
    const unknown = keep.find((text) => !sentences.some((part) => part.text === text));
    if (unknown !== undefined)
      throw new StudioError('invalid', `${outline.names[bundle]} has no sentence “${unknown}”.`);
    const text = authoredText(workspace, agent, bundle)?.text ?? '';
    const tools = workspace.bundles.flatMap((each) => each.tools.flatMap(declaredToolNames));
    const stays = staysInTrim(text, bundle, keep, findCoverage(text, tools, frozen.cases));
    const design = {
      target,
      others,
      sentences: sentences.filter((part) => !stays(part)),
      kept: sentences.filter(stays),
    };
    task = { ...common, goal, design };
  } else {
    const blame = (await blamesOf(studio, agent)).find(
      (each) => each.bundle === bundle && each.suite === suite && each.model === subject.model.ref && !each.lapsed,
    );
    const named = new Set(frozen.cases.flatMap(({ expect }) => expect.flatMap(toolsNamedBy)));
    const tools = partsOf(workspace, agent, bundle, [...named]).filter(
      ({ kind, editable }) => kind === 'tool' && editable,
    );
    const culprits = (blame?.result?.culprits ?? []).map(({ effect, interval, cases, ...part }) => part);
    task = { ...common, goal, design: { target, others, sentences, culprits, tools } };
  }
  const { names } = outline;
  const prepared = await prepareJob(studio, { ...outline, workspace, task }, request);
  return {
    ...prepared,
    problems: [...problemsWith(task, names, bundle), ...prepared.problems],
    about: { goal, bundle, suite, names, keep, print: textPrint(workspace, agent, bundle) },
  };
}
