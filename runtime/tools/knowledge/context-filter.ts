import { StudioError } from '#shared/errors.ts';
import type { JsonObject } from '#shared/json.ts';
import type { Source } from '#shared/runs/result.ts';
import { contextBindings } from '#shared/tools/context.ts';
import { textOf } from '#shared/tools/exact-json.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import { fold } from '../../formats/terms.ts';
import { contextValue } from '../context.ts';
import type { ToolCall } from '../tool.ts';

function labelValues(labels: JsonObject, label: string): string[] {
  const [, value] = Object.entries(labels).findLast(([key]) => fold(key).trim() === fold(label).trim()) ?? [];
  return [value ?? []]
    .flat()
    .map((one: unknown) => textOf(one).trim())
    .filter(Boolean);
}

/** Which passages a run may see: those of documents with exactly its value, and of those without the label. */
export function contextFilter(
  definition: ToolOfKind<'knowledge'>,
  bundleId: string,
  labelsByPath: Map<string, JsonObject>,
) {
  const bound = contextBindings(definition).map(([label, name]) => {
    const owners = new Map([...labelsByPath].map(([path, labels]) => [path, labelValues(labels, label)]));
    // A misspelt label would make every document everybody's.
    if (owners.size > 0 && owners.values().every((values) => values.length === 0)) {
      throw new StudioError(
        'invalid',
        `${paths.bundle(bundleId)}: “${definition.name}” binds the label “${label}” to the context, but no document has it.`,
      );
    }
    return { name, owners };
  });
  return (context: ToolCall['context']) => {
    const tests = bound.map(({ name, owners }) => ({ owners, wanted: String(contextValue(context, name)).trim() }));
    return ({ location }: Source) =>
      tests.every(({ owners, wanted }) => owners.get(location)?.length === 0 || owners.get(location)?.includes(wanted));
  };
}
