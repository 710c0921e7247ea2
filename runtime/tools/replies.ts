import { isSubset, type JsonObject } from '#shared/json.ts';
import { failure, success } from '#shared/runs/result.ts';
import type { Reply } from '#shared/workspace/tools.ts';
import type { ToolOutcome } from './tool.ts';

/** The author's canned reply or injected failure for these arguments, if there is one. */
export function cannedOutcome(replies: Reply[] | undefined, args: JsonObject): ToolOutcome | undefined {
  const reply = replies?.find(({ when }) => isSubset(when ?? {}, args));
  if (!reply) return undefined;
  return {
    mode: 'simulated',
    result: reply.error === undefined ? success(reply.result ?? null) : failure(reply.error),
  };
}
