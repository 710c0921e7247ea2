import { hashJson } from '#runtime/base/hash.ts';
import {
  type ResolvedConfig,
  resolveConfig,
  type ConfigSource,
  resolveLeniently,
  withNested,
} from '#shared/config/resolve.ts';
import type { Rewording } from '#shared/evals/search.ts';
import { SYSTEM_ID } from '#shared/workspace/ids.ts';
import { authoredText } from '../blame/parts.ts';
import type { Variant } from '../plans/trials.ts';
import { subjectVariant } from '../statistics/contenders.ts';
import type { FixDesign } from './search.ts';
import type { TrimDesign } from './trim.ts';
import { mapSteps, modelConfigs, workflowConfig } from '#shared/workflows/config.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';

/** A search that was stored without workflows has none. */
type SearchSource = ConfigSource & Partial<Pick<Workspace, 'workflows'>>;

export type SearchTask = {
  kind: 'search';
  agent: string;
  bundle: string;
  /** What each edit is made to, so that what is tried is what would be applied. */
  source: SearchSource;
  /** The names of agents and workflows that use the text and have no case. */
  untested: string[];
} & ({ goal: 'fix'; design: FixDesign } | { goal: 'trim'; design: TrimDesign });

const EDITED = '~';

export function editedVariant({ changes }: Rewording, subject = 0): Variant {
  const key = changes.map(({ part, replacement }) => [part?.kind, part?.at, part?.text, replacement]);
  return subjectVariant(subject) + EDITED + hashJson(key).slice(0, 12);
}

export function readVariant(variant: Variant): { subject: number; isEdited: boolean } {
  return { subject: Number(/^@(\d+)/.exec(variant)?.[1] ?? 0), isEdited: variant.includes(EDITED) };
}

/** The agents and workflows that an edit of this text reaches, through a sub-agent too. */
export function usersOf(source: SearchSource, agent: string, bundle: string): string[] {
  const configs = [
    ...source.agents.map(({ id }) => resolveLeniently(source, id).config),
    ...(source.workflows ?? []).map((workflow) => workflowConfig(source, workflow)),
  ];
  const isReached = (config: ResolvedConfig) =>
    bundle === SYSTEM_ID
      ? modelConfigs(config).some((each) => each.agent === agent)
      : withNested(config.bundles).some(({ id }) => id === bundle);
  return configs.filter(isReached).map((config) => config.agent);
}

/** A frozen config with the texts and tools of another source. Its date and its settings stay. */
export function withTextsFrom(source: ConfigSource, frozen: ResolvedConfig): ResolvedConfig {
  const edited = frozen.workflow
    ? workflowConfig(source, frozen.workflow.definition)
    : resolveConfig(source, frozen.agent);
  const take = (config: ResolvedConfig, { systemPrompt, bundles } = config) => ({ ...config, systemPrompt, bundles });
  return mapSteps(take(frozen, edited), (step, id) => take(step, edited.workflow?.steps[id]));
}

/** Changes when the text does, or its tools, or who uses it. */
export function textPrint(source: SearchSource, agent: string, bundle: string): string {
  const tools = source.bundles.find(({ id }) => id === bundle)?.tools;
  return hashJson([authoredText(source, agent, bundle)?.text.trim(), tools, usersOf(source, agent, bundle).sort()]);
}
