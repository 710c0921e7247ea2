import { resolveBundles, type ResolvedBundle } from '#shared/config/resolve.ts';
import { StudioError } from '#shared/errors.ts';
import { type Need, sourceSlot } from '#shared/exchange/sourcing.ts';
import type { Bundle } from '#shared/workspace/bundle.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';

function newBundle({ bundle: id, name, text }: Need, value: string): Bundle {
  const tool = id.replace(/[^a-z\d]+/g, '_').replace(/^_|_$/g, '') || 'site';
  return {
    id,
    name,
    summary: text,
    instructions: `Use the ${tool}_search tool to answer every question about ${name}. Never make up an answer. Cite the passages that you use.\n`,
    parameters: { source: { type: 'choice', description: 'The site to answer from.', options: [], default: value } },
    tools: [{ kind: 'web', name: tool, domains: ['{{source}}'] }],
    toolLines: [],
  };
}

/** The need's bundle, with the site among its parameter's values. The one that is tested is the one that is saved. */
export function bundleWithSource(workspace: Workspace, need: Need, value: string) {
  const saved = workspace.bundles.find(({ id }) => id === need.bundle);
  const before = saved ?? newBundle(need, value);
  const slot = sourceSlot(before);
  if (!slot)
    throw new StudioError('invalid', `The bundle “${before.name}” has no web tool whose domain is a choice parameter.`);
  const choice = before.parameters[slot.parameter];
  const options = [...new Set([...(choice?.options ?? []), value])];
  const bundle: Bundle = {
    ...before,
    parameters: { ...before.parameters, [slot.parameter]: { ...choice, type: 'choice', options } },
  };
  return { bundle, isNew: !saved, ...slot };
}

export function webTool(bundle: ResolvedBundle | undefined, name: string): ToolOfKind<'web'> {
  const definitions = bundle?.tools.map(({ definition }) => definition) ?? [];
  const found = definitions.filter((one) => one.kind === 'web').find((one) => one.name === name);
  if (!found) throw new StudioError('not-found', `The web tool “${name}” is no longer in its bundle.`);
  return found;
}

export function resolvedAlone(bundle: Bundle, values: ResolvedBundle['values']): ResolvedBundle | undefined {
  return resolveBundles({ agents: [], bundles: [bundle] }, [{ use: bundle.id, with: values }], [])[0];
}
