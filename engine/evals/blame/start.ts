import { chooseModel } from '#runtime/models/choose.ts';
import { complete } from '#runtime/models/complete.ts';
import { resolveConfig } from '#shared/config/resolve.ts';
import { StudioError } from '#shared/errors.ts';
import type { JobOptions } from '#shared/evals/run.ts';
import { SYSTEM_ID } from '#shared/workspace/ids.ts';
import type { Studio } from '../../studio/studio.ts';
import { namesOf, readDraft, suitesOf } from '../draft.ts';
import { freezeSubject, type Prepared, prepareJob } from '../run/launch.ts';
import { jobsOf } from '../store/jobs.ts';
import { readBlame } from './blames.ts';
import { planFix } from './fix.ts';
import { authoredText, partsOf } from './parts.ts';

const REWRITE_INSTRUCTIONS = `You mend the instructions of an AI agent. One passage was measured to make the agent fail at another team's tasks.
You get a JSON object with the passage, the text around it, its bundle's tools and some of the requests that it harms.
Rewrite the passage so that it still serves its own bundle but no longer reaches those requests. Usually that means naming when it applies.
Keep its language and any {{placeholders}}. Reply with the new passage alone, with no quotation marks and no comment.`;

/** A harm is explained on the model that it was found on. */
function modelOfLastRun(studio: Studio, agent: string): string | undefined {
  return jobsOf(studio).list('eval', agent, 1)[0]?.about.askedModel;
}

export async function prepareBlame(
  studio: Studio,
  request: JobOptions & { agent: string; bundle: string; suite: string },
): Promise<Prepared<'blame'>> {
  const { agent, bundle, suite } = request;
  const draft = await readDraft(studio, agent);
  const { workspace, config } = draft;
  const origins = [SYSTEM_ID, ...config.bundles.map(({ id }) => id)];
  if (!origins.includes(bundle))
    throw new StudioError('invalid', `${config.name} has no bundle “${bundle}”. It has: ${origins.join(', ')}.`);
  const suites = suitesOf(draft).filter(({ id }) => id === suite);
  if (suites.length === 0) {
    const known = suitesOf(draft).map(({ id }) => id);
    throw new StudioError(
      'invalid',
      `${config.name} has no suite “${suite}” with cases. It has: ${known.join(', ') || 'none'}.`,
    );
  }
  const subjects = [await freezeSubject(studio, config, modelOfLastRun(studio, agent))];
  const task = { kind: 'blame', bundle, parts: [] } satisfies Prepared['rig']['spec']['task'];
  const prepared = await prepareJob(studio, { workspace, subjects, suites, names: namesOf(config), task }, request);
  // An MCP server's tools are known only now that it runs.
  const tools = prepared.rig.subjects[0]?.agent.variant().bundles.find(({ id }) => id === bundle)?.tools ?? [];
  const parts = partsOf(
    workspace,
    agent,
    bundle,
    tools.map(({ name }) => name),
  );
  prepared.rig.spec = { ...prepared.rig.spec, task: { ...task, parts } };
  if (parts.length === 0)
    prepared.problems.push({ severity: 'error', message: `“${bundle}” has no sentences or tools to blame.` });
  return { ...prepared, about: { bundle, suite, parts } };
}

/** Runs every suite before and after, since a changed prompt reaches them all. The next eval reuses these trials. */
export async function prepareFix(
  studio: Studio,
  request: JobOptions & { blame: string; replacements: string[] },
): Promise<Prepared<'fix'>> {
  const blame = await readBlame(studio, request.blame);
  const draft = await readDraft(studio, blame.agent);
  const { workspace, config } = draft;
  const fixed = resolveConfig(planFix(workspace, blame, request.replacements).source, blame.agent);
  const model = modelOfLastRun(studio, blame.agent);
  const subjects = [await freezeSubject(studio, config, model), await freezeSubject(studio, fixed, model)];
  const suites = suitesOf(draft).sort((a, b) => Number(b.id === blame.suite) - Number(a.id === blame.suite));
  const task = { kind: 'fix', trials: 2 } as const;
  const prepared = await prepareJob(studio, { workspace, subjects, suites, names: namesOf(config), task }, request);
  return { ...prepared, about: { blame: blame.id, replacements: request.replacements } };
}

export async function suggestFix(studio: Studio, id: string, signal?: AbortSignal) {
  const blame = await readBlame(studio, id);
  const draft = await readDraft(studio, blame.agent);
  const model = await chooseModel(studio.host, modelOfLastRun(studio, blame.agent) ?? draft.config.model);
  if (model.isDryRun)
    throw new StudioError('refused', 'Dry run cannot write. Choose a model, or edit the text yourself.');
  const context = {
    text: authoredText(draft.workspace, blame.agent, blame.bundle)?.text,
    tools: blame.parts.flatMap(({ kind, text }) => (kind === 'tool' ? text : [])),
    harmedRequests: draft.suites
      .get(blame.suite)
      ?.cases.slice(0, 5)
      .map(({ input }) => input),
  };
  const replacements: string[] = [];
  for (const { kind, text, editable } of blame.result?.culprits ?? []) {
    const user = JSON.stringify({ passage: editable, ...(kind === 'tool' && { describesTool: text }), ...context });
    const reply = await complete(model, { system: REWRITE_INSTRUCTIONS, user, signal }).catch((error: Error) => {
      throw new StudioError('unavailable', error.message, { cause: error });
    });
    const rewrite = reply.trim().replace(/^["“]([^"“”]*)["”]$/, '$1');
    if (!rewrite)
      throw new StudioError('unavailable', `${model.ref} suggested nothing. Try again, or edit the text yourself.`);
    replacements.push(rewrite);
  }
  return { replacements, model: model.ref };
}
