import { type ResolvedBundle, withNested } from '../config/resolve.ts';
import type { ToolDefinition } from '../workspace/tools.ts';

/** What a definition ties to the run's context, each with the name of its value there. */
export function contextBindings(definition: ToolDefinition): [target: string, name: string][] {
  return Object.entries(('bind' in definition && definition.bind) || {});
}

/** The names that these bundles' tools, and their sub-agents', read from the context. */
export function contextNames(bundles: ResolvedBundle[]): string[] {
  const definitions = withNested(bundles).flatMap(({ tools }) => tools.map(({ definition }) => definition));
  return [...new Set(definitions.flatMap(contextBindings).map(([, name]) => name))].filter(Boolean);
}
