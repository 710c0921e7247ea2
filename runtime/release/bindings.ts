import { messageOf, StudioError } from '#shared/errors.ts';
import { failure, success } from '#shared/runs/result.ts';
import type { PrepareOptions } from '../harness/prepare.ts';
import type { ToolImplementation } from './types.ts';

/** Puts real implementations behind canned tools. The guards stand outside a tool, so they hold for these too. */
export function toolBindings(implementations: Record<string, ToolImplementation> = {}) {
  const byKey = new Map(Object.entries(implementations));
  const canned: { name: string; fullName: string; key?: string }[] = [];

  const replaceTool: PrepareOptions['replaceTool'] = (tool, { kind }, bundle) => {
    if (kind !== 'canned') return tool;
    const fullName = `${bundle}/${tool.name}`;
    const key = [fullName, tool.name].find((each) => byKey.has(each));
    const implementation = key && byKey.get(key);
    canned.push({ name: tool.name, fullName, key });
    if (!implementation) return tool;
    return {
      ...tool,
      async execute(args, { signal }) {
        try {
          return { mode: 'live', result: success(await implementation(args, { signal })) };
        } catch (error) {
          signal.throwIfAborted();
          return { mode: 'live', result: failure(messageOf(error)) };
        }
      },
    };
  };

  /** After loading: the tools left unbound. A misspelt name must not leave sample replies running unnoticed. */
  function check(): string[] {
    for (const key of byKey.keys()) {
      const bound = new Set(canned.filter((tool) => tool.key === key).map(({ fullName }) => fullName));
      const names = canned.map(({ name }) => name).join(', ') || 'none';
      if (bound.size === 0)
        throw new StudioError('invalid', `There is no canned tool “${key}” to bind. The release has: ${names}.`);
      if (bound.size > 1)
        throw new StudioError('invalid', `Several bundles have “${key}”. Bind ${[...bound].join(' or ')}.`);
    }
    return [...new Set(canned.filter(({ key }) => !key).map(({ name }) => name))];
  }

  return { replaceTool, check };
}
