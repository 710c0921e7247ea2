import { hashJson } from '#runtime/base/hash.ts';
import { service } from '#runtime/base/scope.ts';
import { prepareAgent, type PreparedAgent } from '#runtime/harness/prepare.ts';
import type { ConfigSnapshot } from '#runtime/harness/snapshot.ts';
import { blobsOf } from '../store/stored-blobs.ts';
import type { Studio } from '../studio/studio.ts';
import { toolEnvironmentOf } from '../workspace/tool-environment.ts';

const KEEP_IDLE_MS = 10 * 60_000;

interface Held {
  key: string;
  agent: Promise<PreparedAgent>;
  users: number;
  /** Runs that have it go on with it, and no other run gets it. */
  isStale?: true;
  timer?: NodeJS.Timeout;
}

/** Keeps a config's tools loaded between messages, so that an MCP server does not start again for each. */
export const agentPoolOf = service((studio: Studio) => {
  const pool = new Set<Held>();
  const drop = async (held: Held) => {
    clearTimeout(held.timer);
    pool.delete(held);
    await held.agent.then((agent) => agent.close()).catch(() => {});
  };
  // Consent, secrets and connections are read when tools load.
  const onChange = (topic: string) => {
    if (topic !== 'tools' && topic !== 'models') return;
    for (const held of pool) {
      held.isStale = true;
      if (held.users === 0) void drop(held);
    }
  };
  studio.host.changes.on('change', onChange);
  studio.onClose(() => {
    studio.host.changes.off('change', onChange);
    return Promise.all([...pool].map(drop));
  });
  return async (snapshot: ConfigSnapshot) => {
    const key = hashJson(snapshot);
    const current = pool.values().find((other) => other.key === key && !other.isStale);
    const held = current ?? {
      key,
      agent: prepareAgent(toolEnvironmentOf(studio), snapshot, { blobs: blobsOf(studio) }),
      users: 0,
    };
    pool.add(held);
    clearTimeout(held.timer);
    held.users++;
    const release = () => {
      if (--held.users > 0) return;
      if (held.isStale) void drop(held);
      else held.timer = setTimeout(() => void drop(held), KEEP_IDLE_MS).unref();
    };
    try {
      return { agent: await held.agent, release };
    } catch (error) {
      await drop(held);
      throw error;
    }
  };
});
