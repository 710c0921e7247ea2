import type { AgentOutputItem } from '@openai/agents-core';
import type { EventBody } from '#shared/runs/events.ts';

/** Some providers give every call the same id, which the SDK would take for one call made again. */
export function withUniqueCalls(output: AgentOutputItem[], used: ReadonlySet<string>): AgentOutputItem[] {
  const fresh = new Set<string>();
  return output.map((item) => {
    if (item.type !== 'function_call') return item;
    let { callId } = item;
    for (let n = used.size; !callId || used.has(callId) || fresh.has(callId); n++) callId = `call_again_${n}`;
    fresh.add(callId);
    return { ...item, callId, arguments: item.arguments.trim() ? item.arguments : '{}' };
  });
}

export function reasoningOf(output: AgentOutputItem[]): string {
  return output
    .flatMap<{ text: string }>((item) =>
      item.type === 'reasoning' ? (item.rawContent?.length ? item.rawContent : item.content) : [],
    )
    .map(({ text }) => text)
    .join('\n\n');
}

/** Text beside a tool call is commentary, not the answer. */
export function messagesOf(output: AgentOutputItem[]): (EventBody & { type: 'message' })[] {
  const goesOn = output.some(({ type }) => type === 'function_call');
  return output.flatMap((item) => {
    if (!('role' in item) || item.role !== 'assistant') return [];
    const text = item.content
      .map((part) => (part.type === 'output_text' ? part.text : part.type === 'refusal' ? part.refusal : ''))
      .join('');
    const isCommentary = goesOn || (item.phase ?? item.providerData?.phase) === 'commentary';
    return text.trim()
      ? [{ type: 'message', role: 'assistant', text, ...(isCommentary && { phase: 'commentary' }) }]
      : [];
  });
}
