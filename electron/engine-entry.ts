import { RPCHandler } from '@orpc/server/message-port';
import { net } from 'electron/utility';
import { router } from '#engine/api/router.ts';
import { firstWorkspace } from '#engine/studio/first-workspace.ts';
import { Session } from '#engine/studio/session.ts';
import { workspaceOf } from '#engine/workspace/workspace.ts';
import { Host, type HostOptions, type Keychain } from '#runtime/host/host.ts';
import { messageOf } from '#shared/errors.ts';
import type { FromEngine, KeychainRequest, LaunchOptions, ToEngine } from './engine-messages.ts';

type StartProcess = NonNullable<HostOptions['startProcess']>;

const send = (message: FromEngine) => process.parentPort.postMessage(message);
const keychainCalls = new Map<number, PromiseWithResolvers<unknown>>();
let nextId = 0;

function askKeychain<T>(request: KeychainRequest): Promise<T> {
  const call = Promise.withResolvers<unknown>();
  keychainCalls.set(++nextId, call);
  send({ type: 'keychain', id: nextId, request });
  return call.promise as Promise<T>;
}

const keychain: Keychain = {
  isProtected: () => askKeychain({ method: 'isProtected' }),
  encrypt: (text) => askKeychain({ method: 'encrypt', text }),
  decrypt: (text) => askKeychain({ method: 'decrypt', text }),
};

const helpers = new Map<number, Parameters<StartProcess>[1]>();

const startProcess: StartProcess = (path, on) => {
  const id = ++nextId;
  helpers.set(id, on);
  send({ type: 'helper-start', id, path });
  return {
    send: (message) => send({ type: 'helper-send', id, message }),
    kill: () => send({ type: 'helper-kill', id }),
  };
};

function start({ root, ...options }: LaunchOptions): Session {
  // Electron's network stack follows the system's proxy and certificates.
  const systemFetch: typeof fetch = (input, init) => net.fetch(input instanceof URL ? input.href : input, init);
  const host = new Host({ kind: 'desktop', keychain, startProcess, fetch: systemFetch, ...options });
  const session = new Session(host, firstWorkspace(host.home, root));
  const announce = () => send({ type: 'opened', root: session.studio.root, trustAll: session.studio.isTrusted });
  announce();
  host.changes.on('change', (topic) => {
    if (topic === 'app') announce();
  });
  workspaceOf(session.studio).readAhead();
  return session;
}

const handler = new RPCHandler(router);
let session: Session | undefined;

function tryToStart(options: LaunchOptions): void {
  try {
    session = start(options);
  } catch (error) {
    send({ type: 'cannot-start', reason: messageOf(error) });
  }
}

process.on('unhandledRejection', (error) => console.error(error));
process.parentPort.on('message', ({ data, ports: [port] }) => {
  const message = data as ToEngine;
  if (message.type === 'start') tryToStart(message.options);
  if (message.type === 'stop') void Promise.resolve(session?.host.close()).finally(() => process.exit(0));
  if (message.type === 'connect' && session && port) {
    handler.upgrade(port, { context: { session } });
    port.start();
  }
  if (message.type === 'helper-message') helpers.get(message.id)?.message(message.message);
  if (message.type === 'helper-exit') {
    helpers.get(message.id)?.exit();
    helpers.delete(message.id);
  }
  if (message.type === 'keychain') {
    const call = keychainCalls.get(message.id);
    keychainCalls.delete(message.id);
    if (message.error === undefined) call?.resolve(message.value);
    else call?.reject(new Error(message.error));
  }
});
