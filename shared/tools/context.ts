import { type ResolvedBundle, withNested } from '../config/resolve.ts';
import type { ToolDefinition } from '../workspace/tools.ts';
import { memoryUserNames } from './kinds/memory.ts';

/** The value in a run's context that lists what its user may use. */
export const PERMISSIONS = 'permissions';

/** The value of a bound label on a document that every run may find. */
export const EVERYBODY = '*';

export function requiredPermission(definition: ToolDefinition | undefined): string | undefined {
  return (definition?.kind === 'web' && definition.permission?.trim()) || undefined;
}

/** What a definition ties to the run's context, each with the name of its value there. */
export function contextBindings(definition: ToolDefinition): [target: string, name: string][] {
  return Object.entries(('bind' in definition && definition.bind) || {});
}

/** The names that these bundles' tools, and their sub-agents', read from the context. */
export function contextNames(bundles: ResolvedBundle[]): string[] {
  const definitions = withNested(bundles).flatMap(({ tools }) => tools.map(({ definition }) => definition));
  const bound = definitions.flatMap(contextBindings).map(([, name]) => name);
  const users = definitions.flatMap((each) => (each.kind === 'memory' ? memoryUserNames(each) : []));
  return [...new Set([...bound, ...users, ...(definitions.some(requiredPermission) ? [PERMISSIONS] : [])])].filter(
    Boolean,
  );
}

/** Sub-agents' bundles count too. */
export function hasKind(bundles: ResolvedBundle[], kind: ToolDefinition['kind']): boolean {
  return withNested(bundles).some(({ tools }) => tools.some(({ definition }) => definition.kind === kind));
}
