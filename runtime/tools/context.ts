import { StudioError } from '#shared/errors.ts';
import { type JsonObject, listIn, objectIn } from '#shared/json.ts';
import { contextBindings } from '#shared/tools/context.ts';
import type { ToolDescription } from '#shared/tools/describe.ts';
import { URL_PLACEHOLDER } from '#shared/tools/reach.ts';
import { paths } from '#shared/workspace/paths.ts';
import { kindFacts, type ToolDefinition } from '#shared/workspace/tools.ts';
import { Refusal } from './refusal.ts';
import type { BoundArgument, ToolCall } from './tool.ts';

/** With no value the call is refused: to run it unbound would show everybody's data. */
export function contextValue(context: ToolCall['context'], name: string): string | number | boolean {
  const given = context?.[name];
  const value = typeof given === 'bigint' ? String(given) : given;
  if (typeof value === 'boolean' || Number.isFinite(value) || (typeof value === 'string' && value.trim())) {
    return value as string | number | boolean;
  }
  throw new Refusal('context', `This run has no “${name}” in its context, so nothing was done. You cannot supply it.`);
}

/** A form and a header give text, and a program may give a number for an id that is text. */
function asType(value: string | number | boolean, type: unknown): unknown {
  const types = [type].flat();
  if (types.includes('string')) return String(value);
  if (types.includes('boolean') && /^(true|false)$/.test(String(value))) return String(value) === 'true';
  const isNumber = (types.includes('number') || types.includes('integer')) && String(Number(value)) === value;
  return isNumber ? Number(value) : value;
}

/** Drops what the model wrote for a bound argument, in any letter case: a header or a lax server would take that too. */
export function withoutBound(args: unknown, bound: readonly BoundArgument[] = []): unknown {
  if (bound.length === 0 || objectIn(args) !== args) return args;
  const names = bound.map(({ argument }) => argument.toLowerCase());
  return Object.fromEntries(Object.entries(objectIn(args)).filter(([name]) => !names.includes(name.toLowerCase())));
}

export function boundValues(bound: readonly BoundArgument[] = [], context: ToolCall['context']): JsonObject {
  return Object.fromEntries(
    bound.map(({ argument, name, type }) => [argument, asType(contextValue(context, name), type)]),
  );
}

/** Takes a definition's bound arguments out of what the model is shown. */
export function withArgumentsBound<T extends ToolDescription>(
  tools: T[],
  definition: ToolDefinition,
  bundleId: string,
): T[] {
  const bindings = kindFacts(definition).binds === 'argument' ? contextBindings(definition) : [];
  if (bindings.length === 0) return tools;
  const inUrl = definition.kind === 'http' ? [...definition.url.matchAll(URL_PLACEHOLDER)].map(([, name]) => name) : [];
  const has = ({ input }: T, argument: string) =>
    Object.hasOwn(objectIn(input.properties), argument) || inUrl.includes(argument);
  // A misspelt name would leave the real argument to the model.
  const [stray] = bindings.find(([argument]) => !tools.some((tool) => has(tool, argument))) ?? [];
  if (stray !== undefined) {
    throw new StudioError(
      'invalid',
      `${paths.bundle(bundleId)}: “${stray}” is bound to the context, but is no argument of ${tools.map(({ name }) => name).join(' or ')}.`,
    );
  }
  return tools.map((tool) => {
    const properties = objectIn(tool.input.properties);
    const bound = bindings.flatMap(([argument, name]) =>
      has(tool, argument) ? { argument, name, type: objectIn(properties[argument]).type } : [],
    );
    const required = listIn(tool.input.required).filter((name) => !bound.some(({ argument }) => argument === name));
    const input = {
      ...tool.input,
      properties: withoutBound(properties, bound),
      ...('required' in tool.input && { required }),
    };
    return { ...tool, input, bound };
  });
}
