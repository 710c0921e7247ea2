import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '#shared/errors.ts';
import { success, type ToolResult } from '#shared/runs/result.ts';
import { JOB_DEFAULTS } from '#shared/tools/contracts.ts';
import { textOf } from '#shared/tools/exact-json.ts';
import { resolvePointer } from '#shared/tools/schema.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import { Refusal } from '../refusal.ts';
import type { ToolCall } from '../tool.ts';
import type { HttpAnswer, Send } from './client.ts';
import { fillUrl } from './request.ts';

type Job = NonNullable<ToolOfKind<'http'>['job']>;

const MAX_FAILED_POLLS = 3;
const CANCEL_MS = 5000;

function fieldOf(body: unknown, dotted: string): unknown {
  return resolvePointer(body, `#/${dotted.replaceAll('.', '/')}`);
}

function stateOf(job: Job, body: unknown): string {
  return textOf(fieldOf(body, job.status ?? JOB_DEFAULTS.status));
}

function settled(job: Job, body: unknown): ToolResult | undefined {
  const state = stateOf(job, body);
  const isAmong = (states: unknown[]) => states.some((one) => textOf(one).toLowerCase() === state.toLowerCase());
  if (isAmong(job.done ?? JOB_DEFAULTS.done)) return success(body);
  if (!isAmong(job.failed ?? JOB_DEFAULTS.failed)) return undefined;
  return { status: 'failure', error: `The job ended as “${state}”.`, payload: body };
}

function unsettled(reason: string, payload: unknown): ToolResult {
  return { status: 'partial', error: `The job was submitted but is not known to be done. ${reason}`, payload };
}

async function poll(job: Job, url: URL, first: unknown, send: Send, call: ToolCall): Promise<ToolResult> {
  const { every = JOB_DEFAULTS.every, timeout = JOB_DEFAULTS.timeout } = job;
  const deadline = Date.now() + timeout * 1000;
  let body = first;
  let failures = 0;
  while (Date.now() < deadline) {
    call.onWait(`The job is ${stateOf(job, body) || 'running'}`, every * 1000);
    await sleep(every * 1000, undefined, { signal: call.signal });
    try {
      const answer = await send({ method: 'GET', url }, call.signal);
      if (!answer.ok) throw new Error(`Asking for its state gave HTTP ${answer.status}.`);
      body = answer.body;
      failures = 0;
    } catch (error) {
      if (call.signal.aborted || error instanceof Refusal || ++failures === MAX_FAILED_POLLS) throw error;
    }
    const result = settled(job, body);
    if (result && failures === 0) return result;
  }
  return unsettled(`It had not ended after ${timeout} s.`, body);
}

/** “Submitted” is not “done”: polls until the job settles. Cancelling the run cancels the job, if the author said how. */
export async function awaitJob(job: Job, submitted: HttpAnswer, send: Send, call: ToolCall): Promise<ToolResult> {
  const urlOf = (template: string) => fillUrl(template, (name) => fieldOf(submitted.body, name), submitted.url);
  const address = job.url ?? submitted.headers.get('location');
  try {
    if (address) return await poll(job, urlOf(address), submitted.body, send, call);
    return settled(job, submitted.body) ?? unsettled('The response does not say where to ask.', submitted.body);
  } catch (error) {
    if (!call.signal.aborted) return unsettled(messageOf(error), submitted.body);
    if (job.cancel)
      await send({ method: job.cancel.method, url: urlOf(job.cancel.url) }, AbortSignal.timeout(CANCEL_MS));
    throw error;
  }
}
