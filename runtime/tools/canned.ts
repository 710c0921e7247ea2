import { failure, success } from '#shared/runs/result.ts';
import { describeTool } from '#shared/tools/describe.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import type { LoadedKind, Perform } from './tool.ts';

export function loadCanned(definition: ToolOfKind<'canned'>): LoadedKind {
  const perform: Perform = async (args) =>
    definition.replies?.length
      ? failure(`${definition.name} has no result for these arguments.`)
      : success(definition.simulated ?? { received: args });
  return { tools: [{ ...describeTool(definition), perform }] };
}
