import type { ClientLink } from '@orpc/client';
import { RPCLink as PortLink } from '@orpc/client/message-port';
import { RPCLink as SocketLink } from '@orpc/client/websocket';
import { CHANNELS, type DesktopBridge } from '#shared/desktop-bridge.ts';
import { desktop } from './desktop.ts';

type Connection = ClientLink<object>;

let onEngineLost = () => {};
desktop?.onEngineLost(() => onEngineLost());

function connectByPort(bridge: DesktopBridge): Promise<Connection> {
  return new Promise((resolve) => {
    addEventListener('message', function receive({ source, data, ports: [port] }) {
      if (source !== window || data !== CHANNELS.port || !port) return;
      removeEventListener('message', receive);
      // The link fails its pending calls on this event, which a port whose other end crashed may never get.
      onEngineLost = () => port.dispatchEvent(new Event('close'));
      resolve(new PortLink({ port }));
      port.start();
    });
    bridge.connect();
  });
}

/** The token moves out of the address bar, where it would be bookmarked or shown in a demo. */
function takeToken(): string {
  const token = new URLSearchParams(location.search).get('token');
  if (token) {
    localStorage.setItem('token', token);
    history.replaceState(history.state, '', location.pathname + location.hash);
  }
  return localStorage.getItem('token') ?? '';
}

function connectBySocket(): Promise<Connection> {
  const websocket = new WebSocket(`ws://${location.host}/engine?token=${takeToken()}`);
  return Promise.resolve(new SocketLink({ websocket }));
}

export function connect(): Promise<Connection> {
  return desktop ? connectByPort(desktop) : connectBySocket();
}
