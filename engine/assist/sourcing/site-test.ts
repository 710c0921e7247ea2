import { hashJson } from '#runtime/base/hash.ts';
import { chooseRealModel } from '#runtime/models/ask-json.ts';
import type { ToolEnvironment } from '#runtime/tools/environment.ts';
import { keywordIndex } from '#runtime/tools/knowledge/keyword-index.ts';
import { termsOf } from '#runtime/tools/trust/terms.ts';
import { trustOf } from '#runtime/tools/trust/trust.ts';
import { gather } from '#runtime/tools/web/search.ts';
import { Sites } from '#runtime/tools/web/sites.ts';
import type { SiteTestRequest } from '#shared/api/sourcing.ts';
import { StudioError } from '#shared/errors.ts';
import type { Tested } from '#shared/exchange/onboarding.ts';
import { type Need, withSourceChosen } from '#shared/exchange/sourcing.ts';
import type { RunningJob } from '../../jobs/control.ts';
import { frozenModel, thaw } from '../../jobs/frozen-model.ts';
import type { JobRun, Work } from '../../jobs/run.ts';
import { resumeWith, type Resumption, startJob } from '../../jobs/start.ts';
import type { Studio } from '../../studio/studio.ts';
import { freezeConfig } from '../../workspace/freeze.ts';
import { runnableConfig } from '../../workspace/runnable-config.ts';
import { toolEnvironmentOf } from '../../workspace/tool-environment.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { examine, type Models, twoRounds } from '../onboarding/examine.ts';
import { LEAST_PASSAGE_BYTES, type Passage } from '../onboarding/source.ts';
import { advance, findSource, requireIdle, type SiteTestSpec, sourcingJobs } from './board.ts';
import { decideIfClear } from './decide.ts';
import { prepareExaminee, signedOffEnvironment } from './examinee.ts';
import { chooseJudge } from './judge.ts';
import { bundleWithSource, resolvedAlone, webTool } from './source-bundle.ts';

const PASSAGES_A_QUESTION = 6;

/** Passages for two rounds, from the pages that a search for the need itself would read. */
async function samplePassages(
  environment: ToolEnvironment,
  spec: SiteTestSpec,
  signal: AbortSignal,
): Promise<Passage[][]> {
  const tool = webTool(
    spec.snapshot.config.bundles.find(({ id }) => id === spec.need.bundle),
    spec.tool,
  );
  const domains = [spec.value];
  const found = await gather(
    environment,
    { ...tool, domains },
    new Sites(environment.host, domains, tool.timeout),
    spec.need.text,
    signal,
  );
  // What stands on several pages is the site's furniture, and no fact of one page.
  const passages = [...Map.groupBy(found.passages, ({ passage }) => passage).values()]
    .flatMap((copies) => (copies.length > 2 ? [] : copies.slice(0, 1)))
    .filter(({ passage }) => Buffer.byteLength(passage) >= LEAST_PASSAGE_BYTES);
  // Most of a long page is about other things than the need.
  const closest = [...new Set([...keywordIndex(passages)(spec.need.text), ...passages])]
    .slice(0, spec.questions * PASSAGES_A_QUESTION)
    .map(({ location, passage }) => ({ document: location, passage }));
  return twoRounds(closest, spec.questions);
}

async function testSite(studio: Studio, run: JobRun, spec: SiteTestSpec, models: Models, found: Tested): Promise<void> {
  const environment = signedOffEnvironment(studio, run.id);
  try {
    const prepared = await prepareExaminee(studio, environment, spec);
    environment.onClose(() => prepared.agent.close());
    let rounds: Passage[][] = [];
    await run.stage('Reading pages', [spec], 1, async (_spec, signal) => {
      rounds = await run.once('sample', () => samplePassages(environment, spec, signal));
    });
    await examine(run, rounds, { ...prepared, ...models, subject: spec.need.text }, found);
  } finally {
    await environment.close();
  }
  await decideIfClear(studio, spec.source, run.id, found);
}

function workFor(studio: Studio, spec: SiteTestSpec, models: Models): Work {
  const found: Tested = { candidates: [], unreadable: [] };
  return {
    topics: ['exchange'],
    models: [models.model, models.writer, models.judge],
    perform: (run) => testSite(studio, run, spec, models, found),
    result: () => found,
  };
}

/** The need's agent as it would be with the source. */
async function agentWithSource(studio: Studio, need: Need, value: string) {
  const workspace = await workspaceOf(studio).load();
  const { bundle, parameter, tool } = bundleWithSource(workspace, need, value);
  const uses = workspace.agents.find(({ id }) => id === need.agent)?.bundles ?? [];
  const before = uses.find(({ use }) => use === bundle.id);
  // A sign-off covers one site. Whatever else the tool reaches needs the usual consent.
  if (tool.url || tool.domains.length > 1) {
    const terms = termsOf(webTool(resolvedAlone(bundle, before?.with ?? {}), tool.name), studio.root, bundle.id);
    trustOf(toolEnvironmentOf(studio)).require(terms, bundle.name);
  }
  const bundles = withSourceChosen(uses, bundle.id, parameter, value);
  const changed = {
    ...workspace,
    agents: workspace.agents.map((agent) => (agent.id === need.agent ? { ...agent, bundles } : agent)),
    bundles: [bundle, ...workspace.bundles.filter(({ id }) => id !== bundle.id)],
  };
  return { config: runnableConfig(changed, need.agent), parameter, tool: tool.name };
}

export async function startSiteTest(
  studio: Studio,
  { questions, cap, signOff: note, ...ref }: SiteTestRequest,
): Promise<void> {
  const { need, source } = findSource(studio, ref);
  requireIdle(source);
  const value = source.review?.found?.site;
  if (!value) throw new StudioError('refused', `${source.site} needs a pre-review that could read it.`);
  const signOff = note === undefined ? source.signOff : { at: Date.now(), note };
  if (!signOff) throw new StudioError('refused', `A person must sign ${source.site} off before it is tested.`);
  if (source.decision?.verdict === 'accepted') throw new StudioError('refused', `${source.site} is accepted already.`);

  const { config, parameter, tool } = await agentWithSource(studio, need, value);
  const writer = await chooseRealModel(studio.host, need.job.model);
  const model = await chooseRealModel(studio.host, config.model, config.reasoning);
  const judge = await chooseJudge(studio, writer);
  const spec: SiteTestSpec = {
    source: ref,
    value,
    need: { text: need.text, bundle: need.bundle },
    parameter,
    tool,
    questions,
    snapshot: await freezeConfig(studio, config),
    models: { writer: frozenModel(writer), model: frozenModel(model), judge: frozenModel(judge) },
  };
  const job = { kind: 'site-test', agent: '', about: null, spec, cap, purpose: hashJson(ref) } as const;
  const { id } = await startJob(studio, job, workFor(studio, spec, { writer, model, judge }));
  advance(studio, ref, { signOff, test: id, decision: undefined });
}

export function resumeSiteTest(studio: Studio, id: string, resumption: Resumption): Promise<RunningJob> {
  return resumeWith(studio, id, resumption, async () => {
    const spec = sourcingJobs(studio).spec<'site-test'>(id);
    const { writer, model, judge } = spec.models;
    return workFor(studio, spec, {
      writer: await thaw(studio, writer),
      model: await thaw(studio, model),
      judge: await thaw(studio, judge),
    });
  });
}
