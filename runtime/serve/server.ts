import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { errorCode, messageOf, StudioError } from '#shared/errors.ts';
import type { Host } from '../host/host.ts';
import { secretsOf } from '../host/secrets.ts';
import { type OpenOptions, openRelease } from '../release/open.ts';
import { type CallerLimits, readCallers } from './callers.ts';
import { chatCompletion } from './chat/completions.ts';
import { sendError } from './chat/response.ts';
import { HttpError, readJson, sendJson } from './http.ts';
import { ConversationMemory } from './memory.ts';
import { ReleaseService } from './service.ts';
import { type TraceOptions, traceWriter } from './traces.ts';
import { LASTING_PATH, lastingEndpoint } from './lasting.ts';
import { hostedModel } from './models.ts';
import { workflowCompletion } from './workflow/chat.ts';
import { asHttpError, RUNS_PATH, runsEndpoint } from './workflow/endpoints.ts';
import { hostedRuns } from './workflow/hosted-runs.ts';

const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/;
/** How long runs may go on after the order to stop. */
const DRAIN_MS = 10_000;
/** Longer than that of the usual load balancers, which must be the ones to close a connection. */
const KEEP_ALIVE_MS = 65_000;

export interface ServeOptions extends OpenOptions, CallerLimits {
  address: string;
  port: number;
  maxRequestBytes: number;
  keptConversations: number;
  streamAtOnce?: boolean;
  /** The folder that keeps a workflow's runs. */
  runs?: string;
  traces?: TraceOptions;
  log(line: string): void;
}

function requireMethod({ method }: IncomingMessage, wanted: string): void {
  if (method !== wanted) throw new HttpError(405, 'method_not_allowed', `Use ${wanted} here.`, { allow: wanted });
}

/** The MCP specification asks for this, against pages that a browser was led to load. */
function requireOwnOrigin({ headers: { origin, host } }: IncomingMessage): void {
  if (origin === undefined || URL.parse(origin)?.host === host) return;
  throw new HttpError(403, 'foreign_origin', 'Web pages cannot call this server.');
}

async function startService(host: Host, file: string, options: ServeOptions) {
  const opened = await openRelease(host, file, { ...options, needsCaller: true });
  const { release, root } = opened;
  const log = (line: string) => options.log(secretsOf(host).redact(line));
  if (options.simulate)
    log('This is a simulation: tools give their sample replies, and outside effects do not happen.');
  if (release.number === undefined) log('This agent was exported before its release, so it has not passed the gate.');
  const trace = options.traces && (await traceWriter(host, release, options.traces, log));
  if ('workflow' in opened) {
    const runs = await hostedRuns(host, opened, { ...options, trace, log });
    return { release, root, runs, lasting: lastingEndpoint(host, runs, { ...options, log }) };
  }
  const model = await hostedModel(host, release, options);
  for (const notice of model.notices) log(notice);
  const service = new ReleaseService({
    opened,
    model,
    memory: new ConversationMemory(options.keptConversations),
    trace,
    log,
  });
  return { release, root, service, lasting: lastingEndpoint(host, { opened, model }, { ...options, log }) };
}

/** Serves a release until the host closes, and gives its address. */
export async function serveRelease(host: Host, file: string, options: ServeOptions) {
  const { address, port, maxRequestBytes } = options;
  const authenticate = readCallers(host, options, !LOOPBACK.test(address));
  const { release, root, service, runs, lasting } = await startService(host, file, options);
  const { agent, number } = release;
  const startedAt = Math.floor(Date.now() / 1000);
  let mcp: Promise<ReturnType<typeof import('./mcp.ts').mcpEndpoint>> | undefined;

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = request.url?.replace(/\/?(\?.*)?$/, '');
    if (path === '/health') return sendJson(response, 200, { status: 'ok' });
    const caller = authenticate(request);
    response.on('close', caller.admit());
    if (path === '/v1/models') {
      requireMethod(request, 'GET');
      const data = [{ id: agent, object: 'model', created: startedAt, owned_by: 'bundle-studio' }];
      return sendJson(response, 200, { object: 'list', data });
    }
    if (path && LASTING_PATH.test(path))
      return sendJson(response, 200, await lasting(request, path, caller.identify(request)));
    if (runs && path && RUNS_PATH.test(path)) {
      const asked = { identity: caller.identify(request), path, maxBytes: maxRequestBytes };
      return runsEndpoint(runs, asked, request, response).catch(asHttpError);
    }
    if (path !== '/v1/chat/completions' && path !== '/mcp') {
      throw new HttpError(404, 'not_found', 'This host serves /v1/chat/completions, /v1/models and /mcp.');
    }
    requireMethod(request, 'POST');
    const identity = caller.identify(request);
    const body = await readJson(request, maxRequestBytes);
    if (path !== '/mcp')
      return runs
        ? workflowCompletion(runs, identity, body, response).catch(asHttpError)
        : chatCompletion(service, identity, body, response);
    requireOwnOrigin(request);
    // A batch would count as one request, however many runs it starts.
    if (Array.isArray(body)) throw new HttpError(400, 'invalid_request', 'Send one message in a request.');
    mcp ??= Promise.all([import('./mcp.ts'), import('./workflow/mcp.ts')]).then(
      ([{ mcpEndpoint, releaseServer }, { workflowServer }]) =>
        mcpEndpoint((client) => (runs ? workflowServer(runs, client) : releaseServer(service, client))),
    );
    await (
      await mcp
    )(identity, body, request, response);
  }

  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    response.on('finish', () => server.listening || server.closeIdleConnections());
    route(request, response).catch((error: unknown) => {
      if (error instanceof HttpError) return sendError(response, error);
      options.log(secretsOf(host).redact(`A request failed. ${messageOf(error)}`));
      sendError(response, new HttpError(500, 'internal', 'The request failed. The host’s log says why.'));
    });
  });
  await once(server.listen(port, address), 'listening').catch((error: unknown) => {
    const reason =
      errorCode(error) === 'EADDRINUSE' ? 'The port is in use. Choose another with --port.' : messageOf(error);
    throw new StudioError('unavailable', `Nothing can be served on ${address}, port ${port}. ${reason}`);
  });
  host.onClose(async () => {
    const timer = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
    await new Promise((resolve) => server.close(resolve));
    clearTimeout(timer);
    await service?.idle();
  });
  const origin = `http://${address.includes(':') ? `[${address}]` : address}:${(server.address() as AddressInfo).port}`;
  return { url: origin, agent, release: number ?? null, root };
}
