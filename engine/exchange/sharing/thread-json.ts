import { VERSION } from '#runtime/base/package.ts';
import { EVENT_FORMAT, type RunEvent } from '#shared/runs/events.ts';
import { changesOf } from '#shared/runs/files.ts';
import type { SharedThread } from './shared-thread.ts';

function hashesIn(event: RunEvent, toolData: boolean): (string | null | undefined)[] {
  if (event.type === 'model-result') {
    const { settings, instructions, tools, messages = [] } = event.request ?? {};
    return [settings, instructions, tools, ...messages, event.output];
  }
  if (event.type === 'message') return toolData ? (event.attachments ?? []).map(({ id }) => id) : [];
  // A bundle's files that the thread never touched are no part of it.
  if (event.type === 'files' && event.seeded) return [];
  const artifacts = event.type === 'tool-result' ? (event.result.artifacts ?? []) : [];
  return [...artifacts.map(({ id }) => id), ...changesOf(event).flatMap(({ before, after }) => [before, after])];
}

/** The events, and under `contents` what they name by hash. */
export function threadJson(shared: SharedThread): string {
  const { thread, include, events, systemPrompt } = shared;
  const { id, agent, title, status, model, options, totals, createdAt, updatedAt } = thread;
  const hashes = new Set(events.flatMap((event) => hashesIn(event, include.toolData)));
  const contents = [...hashes].flatMap((hash) => {
    if (!hash) return [];
    const content = shared.read(hash);
    return [[hash, typeof content === 'string' ? { text: content } : { base64: content.toString('base64') }] as const];
  });
  const document = {
    format: EVENT_FORMAT,
    version: VERSION,
    ...{ id, agent, title, status, model, options, totals, createdAt, updatedAt },
    include,
    systemPrompt,
    events,
    contents: Object.fromEntries(contents),
  };
  return `${JSON.stringify(document, null, 2)}\n`;
}
