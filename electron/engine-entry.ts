import { RPCHandler } from '@orpc/server/message-port';
import { router } from '#engine/api/router.ts';
import { watchSchedules } from '#engine/schedules/watch.ts';
import { firstWorkspace } from '#engine/studio/first-workspace.ts';
import { Session } from '#engine/studio/session.ts';
import { workspaceOf } from '#engine/workspace/workspace.ts';
import { Host, type Keychain } from '#runtime/host/host.ts';
import { messageOf } from '#shared/errors.ts';
import type { FromEngine, LaunchOptions, Question, ToEngine } from './engine-messages.ts';
import { proxyAddress } from './system-proxy.ts';

const send = (message: FromEngine) => process.parentPort.postMessage(message);
const questions = new Map<number, PromiseWithResolvers<unknown>>();
let nextId = 0;

function askMain<T>(question: Question): Promise<T> {
  const call = Promise.withResolvers<unknown>();
  questions.set(++nextId, call);
  send({ type: 'question', id: nextId, question });
  return call.promise as Promise<T>;
}

const keychain: Keychain = {
  isProtected: () => askMain({ method: 'isProtected' }),
  encrypt: (text) => askMain({ method: 'encrypt', text }),
  decrypt: (text) => askMain({ method: 'decrypt', text }),
};

const systemProxy = (url: string) => askMain<string>({ method: 'resolveProxy', url }).then(proxyAddress);

function start({ root, ...options }: LaunchOptions): Session {
  const host = new Host({ kind: 'desktop', keychain, systemProxy, ...options });
  const session = new Session(host, firstWorkspace(host.home, root));
  watchSchedules(session);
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
  if (message.type === 'answer') {
    const call = questions.get(message.id);
    questions.delete(message.id);
    if (message.error === undefined) call?.resolve(message.value);
    else call?.reject(new Error(message.error));
  }
});
