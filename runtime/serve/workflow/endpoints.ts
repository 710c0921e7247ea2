import type { IncomingMessage, ServerResponse } from 'node:http';
import { unescape } from 'node:querystring';
import { z } from 'zod';
import { StudioError } from '#shared/errors.ts';
import { waitResponseSchema } from '#shared/workflows/waits.ts';
import type { ReleasedRuns } from '../../release/runs/runs.ts';
import type { Identity } from '../callers.ts';
import { badRequest, HttpError, readJson, sendJson } from '../http.ts';
import { ownerKey } from './requests.ts';

export const RUNS_PATH = /^\/v1\/runs(?:\/([^/]+)(?:\/(responses|events|resume|cancel)|\/files\/(.+))?)?$/;

const startSchema = z.strictObject({
  inputs: z.record(z.string(), z.unknown()).default({}),
  files: z
    .record(
      z.string(),
      z.union([z.string(), z.object({ base64: z.base64() }).transform(({ base64 }) => Buffer.from(base64, 'base64'))]),
    )
    .optional(),
  /** Answer at once, and not when the run first waits or ends. */
  background: z.boolean().optional(),
});
const eventSchema = z.strictObject({
  name: z.string().trim().min(1),
  data: z.unknown().optional(),
  wait: z.string().optional(),
});

/** What a run refuses, as the caller is told of it. */
export function asHttpError(error: unknown): never {
  if (!(error instanceof StudioError)) throw error;
  if (error.kind === 'not-found') throw new HttpError(404, 'not_found', error.message);
  if (error.kind === 'conflict') throw new HttpError(409, 'not_waiting', error.message);
  throw error.kind === 'invalid' ? badRequest(error.message) : error;
}

export async function runsEndpoint(
  runs: ReleasedRuns,
  { identity, path, maxBytes }: { identity: Identity; path: string; maxBytes: number },
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const [, id, action, file] = RUNS_PATH.exec(path) ?? [];
  const owner = ownerKey(identity);
  const method = id && !action ? 'GET' : 'POST';
  if (request.method !== method)
    throw new HttpError(405, 'method_not_allowed', `Use ${method} here.`, { allow: method });
  async function body<T>(schema: z.ZodType<T>): Promise<T> {
    const parsed = schema.safeParse(await readJson(request, maxBytes));
    if (!parsed.success) throw badRequest(z.prettifyError(parsed.error));
    return parsed.data;
  }

  if (!id) {
    const { inputs, files, background } = await body(startSchema);
    const started = runs.start(owner, inputs, { ...identity, files });
    return sendJson(response, background ? 202 : 200, background ? runs.get(owner, started.id) : await started.turn);
  }
  if (file) {
    const content = runs.readFile(owner, id, unescape(file));
    return void response.writeHead(200, { 'content-type': 'application/octet-stream' }).end(content);
  }
  if (action === 'responses')
    return sendJson(response, 200, await runs.respond(owner, id, [await body(waitResponseSchema)]));
  if (action === 'events') return sendJson(response, 200, await runs.send(owner, id, await body(eventSchema)));
  sendJson(
    response,
    200,
    action === 'resume' || action === 'cancel' ? await runs[action](owner, id) : runs.get(owner, id),
  );
}
