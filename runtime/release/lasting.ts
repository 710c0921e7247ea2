import { resolve } from 'node:path';
import { withNested } from '#shared/config/resolve.ts';
import { StudioError } from '#shared/errors.ts';
import type { PortableAgent } from '#shared/exchange/portable-agent.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import type { Host } from '../host/host.ts';
import { forgetMemories, listMemories } from '../state/memories.ts';
import { State } from '../state/state.ts';
import { userIn } from '../tools/lasting/memory.ts';
import type { MemoryAccess, UserContext } from './lasting-types.ts';
import type { OpenOptions } from './open.ts';

export function toolsOfKind<K extends 'memory' | 'schedule'>(
  { config }: Pick<PortableAgent, 'config'>,
  kind: K,
): ToolOfKind<K>[] {
  const definitions = withNested(config.bundles).flatMap(({ tools }) => tools.map(({ definition }) => definition));
  return definitions.filter((definition): definition is ToolOfKind<K> => definition.kind === kind);
}

/** It has no default place: one inside a container would lose every memory at the next deployment, without a word. */
export function releaseState(
  host: Host,
  release: PortableAgent,
  { state: file, simulate, clock, needsCaller }: Pick<OpenOptions, 'state' | 'simulate' | 'clock' | 'needsCaller'>,
): State | undefined {
  if (simulate) return undefined;
  if (!file) {
    const [needy] = [...toolsOfKind(release, 'memory'), ...toolsOfKind(release, 'schedule')];
    if (!needy) return undefined;
    throw new StudioError(
      'invalid',
      `“${needy.name}” needs a file that outlasts this process. Name one in “state”, or with --state for host.`,
    );
  }
  const state = new State({
    file: () => resolve(file),
    place: () => `release ${release.agent}`,
    agent: release.agent,
    needsCaller,
    clock,
  });
  host.afterClose(() => state.close());
  // A file that cannot be written stops the load, and not a customer's call.
  state.atomically(() => undefined);
  return state;
}

export function memoryAccess(release: PortableAgent, state: State | undefined, caller?: string): MemoryAccess {
  const owners = (context: UserContext) => {
    const users = toolsOfKind(release, 'memory').map((definition) => userIn(context, definition));
    const distinct = new Map(users.map((user) => [JSON.stringify(user), user])).values();
    return state ? [...distinct].map((user) => [state, { agent: release.agent, caller, user }] as const) : [];
  };
  return {
    list: (context) =>
      owners(context)
        .flatMap((owner) => listMemories(...owner))
        .map(({ id, text, savedAt, origin: { conversation, schedule } }) => ({
          id,
          text,
          date: new Date(savedAt).toISOString(),
          source: { conversation, schedule },
        })),
    forget: (context, id) => owners(context).reduce((count, owner) => count + forgetMemories(...owner, id), 0),
  };
}
