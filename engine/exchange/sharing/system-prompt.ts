import type { Blobs } from '#runtime/base/blobs.ts';
import { isJsonObject } from '#shared/json.ts';
import { eventsOf, type RunEvent } from '#shared/runs/events.ts';

function textOf(content: unknown): string {
  if (Array.isArray(content)) return content.map(textOf).join('');
  return isJsonObject(content) ? textOf(content.text) : typeof content === 'string' ? content : '';
}

/** The composed prompt of a run's first request, which is what the model was really sent. */
export function systemPromptOf(events: readonly RunEvent[], blobs: Blobs): string | null {
  const request = eventsOf(events, 'model-result').find((result) => result.request)?.request;
  if (request?.instructions) return blobs.get(request.instructions).toString();
  if (!request?.messages[0]) return null;
  const first: unknown = JSON.parse(blobs.get(request.messages[0]).toString());
  return isJsonObject(first) && (first.role === 'system' || first.role === 'developer') ? textOf(first.content) : null;
}
