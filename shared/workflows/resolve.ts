import { fillText } from '../config/fill.ts';
import { type ConfigFault, type ConfigSource, resolveBundles, type ResolvedConfig } from '../config/resolve.ts';
import { storeUsedBy } from '../records/stores.ts';
import { DEFAULT_MODEL, settingsIn } from '../workspace/agent.ts';
import { paths } from '../workspace/paths.ts';
import type { BundleUse } from '../workspace/uses.ts';
import { everyStep, splitToolRef, type Step, type StepsByKind, stepTitle } from './steps.ts';
import type { Workflow } from './workflow.ts';
import type { Agent } from '../workspace/agent.ts';
import type { Workspace } from '../workspace/workspace.ts';

export type WorkStep = StepsByKind['agent' | 'tool'];

export function isWorkStep(step: Step): step is WorkStep {
  return 'agent' in step || 'tool' in step;
}

/** A step's entry for a bundle that is there already sets its parameters, and loads it from the start. */
function withExtra(own: BundleUse[], extra: BundleUse[] = []): BundleUse[] {
  const merged = own.map((use) => {
    const more = extra.find((each) => each.use === use.use);
    return more ? { ...more, with: { ...use.with, ...more.with } } : use;
  });
  return [...merged, ...extra.filter((each) => !own.some(({ use }) => use === each.use))];
}

/** A tool's bundle, and the one bundle of the workspace that declares each store which it lacks. */
function toolUses({ bundles }: ConfigSource, step: StepsByKind['tool']): BundleUse[] {
  const uses = withExtra([{ use: splitToolRef(step.tool).bundle }], step.bundles);
  const used = bundles.filter(({ id }) => uses.some(({ use }) => use === id));
  const stores = new Set(used.flatMap(({ tools }) => tools.flatMap((tool) => storeUsedBy(tool) ?? [])));
  const owners = [...stores].flatMap((store) => {
    const declaring = bundles.filter(({ records = {} }) => Object.hasOwn(records, store));
    return declaring.length === 1 && !declaring.some((each) => used.includes(each)) ? declaring : [];
  });
  return [...uses, ...[...new Set(owners)].map(({ id }) => ({ use: id }))].map((use) => ({ ...use, load: 'always' }));
}

/** What a step runs on. That of a tool step has only bundles, and no model is called for it. */
export function stepConfig(
  source: ConfigSource,
  step: WorkStep,
  faults: ConfigFault[] = [],
): ResolvedConfig | undefined {
  if ('tool' in step) {
    const bundles = resolveBundles(source, toolUses(source, step), faults);
    return { agent: '', name: stepTitle(step), model: DEFAULT_MODEL, systemPrompt: fillText('', {}, ''), bundles };
  }
  const agent = source.agents.find(({ id }) => id === step.agent);
  if (!agent) return undefined;
  const { id, name, model, reasoning, budget } = agent;
  return {
    ...{ agent: id, name, model, reasoning, budget },
    ...settingsIn({ ...agent, output: step.output ?? agent.output }),
    systemPrompt: fillText(agent.prompt, {}, paths.agent(id), agent.promptLine),
    bundles: resolveBundles(source, withExtra(agent.bundles, step.bundles), faults),
  };
}

/** The agents of the steps that load more bundles, each as that step has it. */
export function extendedAgents({ agents }: ConfigSource, { steps }: Pick<Workflow, 'steps'>): Agent[] {
  return everyStep(steps).flatMap((step) => {
    if (!('agent' in step) || !step.bundles?.length) return [];
    const agent = agents.find(({ id }) => id === step.agent);
    return agent ? { ...agent, bundles: withExtra(agent.bundles, step.bundles) } : [];
  });
}

/** The ids of the agents that its steps run. */
export function agentsIn({ steps }: Pick<Workflow, 'steps'>): string[] {
  return [...new Set(everyStep(steps).flatMap((step) => ('agent' in step && step.agent) || []))];
}

/** Those that are presented with an agent: the ones that run it, use one of its bundles, or run no agent. */
export function workflowsBeside(
  { workflows, agents }: Pick<Workspace, 'workflows' | 'agents'>,
  agent: string,
): Workflow[] {
  const own = agents.find(({ id }) => id === agent)?.bundles ?? [];
  return workflows.filter((each) => {
    const [runs, uses] = [agentsIn(each), bundlesIn(each)];
    return (
      each.steps.length > 0 && (runs.length === 0 || runs.includes(agent) || own.some(({ use }) => uses.includes(use)))
    );
  });
}

/** The ids of the bundles that its steps name themselves. */
export function bundlesIn({ steps }: Pick<Workflow, 'steps'>): string[] {
  const named = (step: WorkStep) => [
    ...('tool' in step ? [splitToolRef(step.tool).bundle] : []),
    ...(step.bundles ?? []).map(({ use }) => use),
  ];
  return [...new Set(everyStep(steps).filter(isWorkStep).flatMap(named))].filter(Boolean);
}
