import type { ResolvedConfig } from '#shared/config/resolve.ts';
import { hasKind } from '#shared/tools/context.ts';
import { everyStep } from '#shared/workflows/steps.ts';
import type { Variant } from '../harness/variant.ts';
import type { WorkflowOptions } from './options.ts';

export interface FollowUpAgent {
  step: string;
  config: ResolvedConfig;
  variant: Variant;
}

/** A step's agent goes on alone, without that step's output. The first that can schedule stands for each agent. */
export function followUpAgents({
  workflow,
  changesFor,
}: Pick<WorkflowOptions, 'workflow' | 'changesFor'>): FollowUpAgent[] {
  return everyStep(workflow.snapshot.workflow.steps).flatMap((step) => {
    const config = workflow.snapshot.steps[step.id]?.config;
    if (!('agent' in step) || !config || !hasKind(config.bundles, 'schedule')) return [];
    const own = workflow.agents.get(step.id)?.variant(changesFor?.(step.id));
    if (!own) return [];
    const variant = step.output ? { ...own, settings: { ...own.settings, output: undefined } } : own;
    return { step: step.id, config, variant };
  });
}
