import type { JsonObject } from '#shared/json.ts';
import type { ArtifactRef, ToolResult } from '#shared/runs/result.ts';
import type { Blobs } from '../base/blobs.ts';
import { bytesFor } from '../formats/token-estimate.ts';
import { READ_ARTIFACT_TOOL, SEARCH_ARTIFACT_TOOL } from './studio-contracts.ts';

const MAX_RESULT_BYTES = 32_000;
const MAX_WINDOW_SHARE = 0.3;
const MAX_SOURCES = 20;

/** The largest result that a model is shown whole. */
export function resultLimit(contextWindow: number | null): number {
  return Math.min(MAX_RESULT_BYTES, bytesFor((contextWindow ?? Infinity) * MAX_WINDOW_SHARE));
}

/** The longest start of a text that takes at most `bytes` as a JSON string. */
export function headOf(text: string, bytes: number): string {
  let head = text.slice(0, Math.max(1, Math.floor(bytes)));
  for (;;) {
    const size = Buffer.byteLength(JSON.stringify(head));
    if (size <= bytes || head.length <= 2) return head.replace(/[\uD800-\uDBFF]$/, '');
    head = head.slice(0, Math.max(2, Math.floor((head.length * bytes) / size)));
  }
}

export function keepAsArtifact(blobs: Blobs, tool: string, json: string): ArtifactRef {
  const name = `${tool}-result.json`;
  return { id: blobs.put(json), name, mediaType: 'application/json', bytes: Buffer.byteLength(json) };
}

export const HOW_TO_READ = `Use ${READ_ARTIFACT_TOOL} or ${SEARCH_ARTIFACT_TOOL} with the artifact’s id.`;

/** A shorter page of whole passages, where one fits. An excerpt would cut them all, and show some twice. */
export function fewerPassages(result: ToolResult, args: JsonObject, limit: number): ToolResult {
  const { sources = [] } = result;
  const start = typeof args.offset === 'number' ? args.offset : 0;
  for (let page = result, count = sources.length; count > 0;) {
    if (Buffer.byteLength(JSON.stringify(page)) <= limit) return page;
    count--;
    page = { ...result, sources: sources.slice(0, count), next: { ...args, offset: start + count } };
  }
  return result;
}

/** An oversized result becomes its first characters and a pointer to the whole. Nothing is interpreted. */
export function withinLimit(result: ToolResult, limit: number, tool: string, blobs: Blobs): ToolResult {
  const json = JSON.stringify(result);
  if (Buffer.byteLength(json) <= limit) return result;
  const { status, error, next, sources } = result;
  const excerpt = headOf(json, limit / 2);
  const cited = sources?.slice(0, MAX_SOURCES);
  return {
    status,
    payload: { excerpt },
    summary: `This is only the first ${excerpt.length} of the result’s ${json.length} characters. ${HOW_TO_READ}`,
    ...(error !== undefined && { error: headOf(error, limit / 8) }),
    artifacts: [keepAsArtifact(blobs, tool, json)],
    ...(next && JSON.stringify(next).length < limit / 8 && { next }),
    ...(cited && {
      sources: cited.map((source) => ({ ...source, passage: headOf(source.passage, limit / 4 / cited.length) })),
    }),
  };
}

/** What stands in the history for a result that was unloaded. */
export function unloadedResult({ status }: ToolResult, artifact: ArtifactRef): ToolResult {
  return { status, summary: `This result was moved out of the context. ${HOW_TO_READ}`, artifacts: [artifact] };
}
