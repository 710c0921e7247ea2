import { EventEmitter } from 'node:events';
import { createORPCClient } from '@orpc/client';
import { RPCLink as PortLink } from '@orpc/client/message-port';
import { RPCLink as SocketLink } from '@orpc/client/websocket';
import type { ElectronApplication, Page } from '@playwright/test';
import type { Api } from '#shared/api/contract.ts';
import { CHANNELS } from '#shared/desktop-bridge.ts';

/** Calls the desktop app's engine through a port of its page. Calls fail once the engine or the window is gone. */
export async function apiOfWindow(page: Page): Promise<Api> {
  const port = new EventEmitter();
  await page.exposeFunction('relayToTest', (event: string, data?: string) => port.emit(event, { data }));
  page.once('close', () => port.emit('close'));
  const pagePort = await page.evaluateHandle(
    (channel) =>
      new Promise<MessagePort>((resolve) => {
        addEventListener('message', ({ data, ports }) => data === channel && resolve(ports[0]));
        window.desktop.onEngineLost(() => window.relayToTest('close'));
        window.desktop.connect();
      }),
    CHANNELS.port,
  );
  await pagePort.evaluate((theirs) => void (theirs.onmessage = ({ data }) => window.relayToTest('message', data)));
  const postMessage = (message: string) =>
    void pagePort.evaluate((theirs, data) => theirs.postMessage(data), message).catch(() => port.emit('close'));
  return createORPCClient(new PortLink({ port: Object.assign(port.setMaxListeners(0), { postMessage }) }));
}

/** Calls the engine of `bundle-studio serve`, given the address that it printed. */
export function apiOfServer(address: string): Api {
  const { host, search } = new URL(address);
  return createORPCClient(new SocketLink({ websocket: new WebSocket(`ws://${host}/engine${search}`) }));
}

export function enginePid(electron: ElectronApplication): Promise<number | undefined> {
  return electron.evaluate(({ app }) => app.getAppMetrics().find(({ name }) => name === 'Bundle Studio engine')?.pid);
}
