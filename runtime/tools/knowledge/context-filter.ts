import { StudioError } from '#shared/errors.ts';
import type { JsonObject } from '#shared/json.ts';
import type { Source } from '#shared/runs/result.ts';
import { contextBindings, EVERYBODY } from '#shared/tools/context.ts';
import { textOf } from '#shared/tools/exact-json.ts';
import { listSome } from '#shared/format.ts';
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

/** Which passages a run may see: those of documents with exactly its value, and of those that are everybody's. */
export function contextFilter(
  definition: ToolOfKind<'knowledge'>,
  bundleId: string,
  labelsByPath: Map<string, JsonObject>,
) {
  const bound = contextBindings(definition).map(([label, name]) => {
    const owners = new Map([...labelsByPath].map(([path, labels]) => [path, labelValues(labels, label)]));
    const unowned = [...owners].flatMap(([path, values]) => (values.length === 0 ? path : []));
    if (unowned.length > 0) {
      throw new StudioError(
        'invalid',
        `${paths.bundle(bundleId)}: “${definition.name}” binds the label “${label}” to the context, but it is missing from ${listSome(unowned)}. Label each document with its owner, or with “${EVERYBODY}” to show it to all.`,
      );
    }
    return { name, owners };
  });
  return (context: ToolCall['context']) => {
    const tests = bound.map(({ name, owners }) => ({ owners, wanted: String(contextValue(context, name)).trim() }));
    return ({ location }: Source) =>
      tests.every(({ owners, wanted }) => owners.get(location)?.some((one) => one === wanted || one === EVERYBODY));
  };
}
