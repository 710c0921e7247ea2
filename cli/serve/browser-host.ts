import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { RPCHandler } from '@orpc/server/ws';
import { WebSocketServer } from 'ws';
import { router } from '#engine/api/router.ts';
import { pageFile } from '#engine/studio/page-files.ts';
import type { Session } from '#engine/studio/session.ts';
import { hashOf } from '#runtime/base/hash.ts';
import { messageOf, StudioError } from '#shared/errors.ts';

const LOOPBACK = '127.0.0.1';
const MAX_MESSAGE_BYTES = 512 * 1024 * 1024;

function matches(given: string | null | undefined, secret: string): boolean {
  return timingSafeEqual(Buffer.from(hashOf(given ?? '')), Buffer.from(hashOf(secret)));
}

function urlOf(request: IncomingMessage): URL {
  return URL.parse(request.url ?? '/', `http://${LOOPBACK}`) ?? new URL(`http://${LOOPBACK}`);
}

/** Serves the studio on loopback until the session's host closes. Gives the address, which holds the token. */
export async function startBrowserHost(session: Session, requestedPort = 0, pageFolder?: string): Promise<string> {
  const token = randomBytes(24).toString('base64url');
  // Browsers send a cookie to every port of a host, so this one opens only the page's own files, never the engine.
  const pageKey = randomBytes(24).toString('base64url');
  const server = createServer();
  try {
    await once(server.listen(requestedPort, LOOPBACK), 'listening');
  } catch (error) {
    throw new StudioError(
      'invalid',
      `Port ${requestedPort} cannot be used: ${messageOf(error)}. Choose another with --port.`,
    );
  }
  const { port } = server.address() as AddressInfo;
  const cookieName = `bundle-studio-${port}`;

  const isLocal = ({ headers: { host = '', origin } }: IncomingMessage) =>
    [`${LOOPBACK}:${port}`, `localhost:${port}`].includes(host) &&
    (origin === undefined || origin === `http://${host}`);
  const hasToken = (request: IncomingMessage) => matches(urlOf(request).searchParams.get('token'), token);
  const hasCookie = ({ headers }: IncomingMessage) =>
    matches(headers.cookie?.match(`(?:^|; )${cookieName}=([^;]*)`)?.[1], pageKey);

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const refuse = (status: number, reason: string) =>
      response.writeHead(status, { 'content-type': 'text/plain' }).end(reason);
    if (!isLocal(request)) return refuse(403, 'Bundle Studio answers only to its own address.');
    if (!hasToken(request) && !hasCookie(request))
      return refuse(401, 'Open the address that bundle-studio serve printed.');
    const file = await pageFile(urlOf(request).pathname, pageFolder);
    if (!file) return refuse(404, 'Not found.');
    const cookie = `${cookieName}=${pageKey}; HttpOnly; SameSite=Strict; Path=/`;
    return response.writeHead(200, { ...file.headers, 'set-cookie': cookie }).end(file.body);
  }
  server.on('request', (request, response) => void respond(request, response));

  const handler = new RPCHandler(router);
  const sockets = new WebSocketServer({
    server,
    maxPayload: MAX_MESSAGE_BYTES,
    verifyClient: ({ req }: { req: IncomingMessage }) => isLocal(req) && hasToken(req),
  });
  sockets.on('connection', (socket) => {
    socket.on('error', () => socket.terminate());
    void handler.upgrade(socket, { context: { session } });
  });

  session.host.onClose(() => {
    for (const socket of sockets.clients) socket.terminate();
    server.close().closeAllConnections();
  });
  return `http://${LOOPBACK}:${port}/?token=${token}`;
}
