import type { ConsentTerms } from '#shared/tools/consent.ts';
import { hashJson } from '../../base/hash.ts';
import { service } from '../../base/scope.ts';
import type { ToolEnvironment } from '../environment.ts';
import { trustOf } from '../trust/trust.ts';
import { connect, type Connection, type Launch } from './connect.ts';

/** Long enough that a server keeps its state between two messages of a thread. */
const IDLE_MS = 10 * 60_000;

interface Server {
  terms: ConsentTerms;
  connection: Promise<Connection>;
  calls: number;
  idle: NodeJS.Timeout;
}

/** The workspace's running MCP servers. One stops when it is idle, loses its consent, or the workspace closes. */
export const serversOf = service((environment: ToolEnvironment) => {
  const servers = new Map<string, Server>();

  async function stop(key: string): Promise<void> {
    const server = servers.get(key);
    servers.delete(key);
    clearTimeout(server?.idle);
    await server?.connection.then(({ client }) => client.close()).catch(() => undefined);
  }

  function start(key: string, terms: ConsentTerms, launch: Launch): Server {
    const idle = setTimeout(() => void (server.calls > 0 || stop(key)), IDLE_MS).unref();
    const server: Server = { terms, connection: connect(environment.host, launch), calls: 0, idle };
    servers.set(key, server);
    server.connection.catch(() => stop(key));
    return server;
  }

  environment.onClose(() => Promise.all([...servers.keys()].map(stop)));

  /** Starts the server if need be, also after a crash. Consent is checked each time. */
  async function use<T>(
    terms: ConsentTerms,
    bundleName: string,
    launch: Launch,
    work: (connection: Connection) => Promise<T>,
  ): Promise<T> {
    trustOf(environment).require(terms, bundleName);
    const key = hashJson([terms, launch]);
    const running = servers.get(key);
    const server = running ?? start(key, terms, launch);
    const connection = await server.connection;
    if (running && !connection.isOpen()) {
      if (servers.get(key) === running) await stop(key);
      return use(terms, bundleName, launch, work);
    }
    server.calls++;
    try {
      return await work(connection);
    } finally {
      server.calls--;
      server.idle.refresh();
    }
  }

  async function stopUntrusted(): Promise<void> {
    const untrusted = [...servers].filter(
      ([, { terms }]) => trustOf(environment).requestFor(terms).state !== 'granted',
    );
    await Promise.all(untrusted.map(([key]) => stop(key)));
  }

  return { use, stopUntrusted };
});
