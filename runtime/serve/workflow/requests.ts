import type { WaitResponse } from '#shared/workflows/waits.ts';
import { hashJson } from '../../base/hash.ts';
import type { WorkflowRun } from '../../release/workflow-types.ts';
import type { Identity } from '../callers.ts';
import type { Request } from '../conversation.ts';

/** A run is found only by a request with the same token and context. */
export function ownerKey({ caller, context }: Identity): string {
  return hashJson([caller, context]);
}

/** Several items may ask the same. */
const withItem = (text: string, item?: string) => (item ? `${item}: ${text}` : text);

/** What a person has to decide or answer, as a hosted agent would ask for it. */
export function requestsIn({ id: run, waits }: WorkflowRun): Request[] {
  return waits.flatMap(({ id: wait, type, step, item, shown, tool, options, ...call }): Request[] => {
    const text = withItem(call.text, item);
    const id = `${run}_${wait}`;
    if (type === 'pause') return [];
    // Whoever looks up whether a call took effect has to know which it was.
    const question = type === 'doubt' ? `${text} Its arguments: ${JSON.stringify(call.arguments)}` : text;
    if (type !== 'approval') return [{ id, type: 'question', question, options }];
    return [{ id, type, tool: tool ?? step, arguments: tool ? call.arguments : { question: text, shown } }];
  });
}

export function responseTo(request: string, reply: boolean | string): WaitResponse {
  const wait = request.slice(request.indexOf('_') + 1);
  return typeof reply === 'boolean' ? { wait, approved: reply } : { wait, answer: reply };
}

export function runInWords({ id, status, output, waits, error }: WorkflowRun): string {
  if (status === 'completed') return output;
  const asked = waits.map(({ type, item, shown, text, arguments: args }) =>
    [shown, withItem(text, item), args !== undefined && JSON.stringify(args), type === 'pause' && `(Run ${id})`]
      .filter(Boolean)
      .join('\n\n'),
  );
  return asked.join('\n\n') || `${error ?? `The run is ${status}.`} (Run ${id})`;
}
