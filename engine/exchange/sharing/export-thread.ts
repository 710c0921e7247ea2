import { modelsSettingsOf } from '#runtime/models/settings.ts';
import { otlpRequest, otlpSpans } from '#runtime/run/otlp.ts';
import type { ShareFormat } from '#shared/api/sharing.ts';
import { plural } from '#shared/format.ts';
import { documentsOf } from '#shared/present/documents.ts';
import { eventsOf } from '#shared/runs/events.ts';
import type { Studio } from '../../studio/studio.ts';
import { threadPage } from './html/thread-page.ts';
import type { SharedThread } from './shared-thread.ts';
import { threadJson } from './thread-json.ts';

export function otlpOf(studio: Studio, shared: SharedThread): { text: string; spans: number } {
  const spans = otlpSpans(shared, modelsSettingsOf(studio.host).read().connections);
  return { text: otlpRequest(spans), spans: spans.length };
}

function contentsOf({ events, include, systemPrompt }: SharedThread, format: ShareFormat<'thread'>) {
  const messages = eventsOf(events, 'message').filter(({ parent }) => parent === null);
  const steps = eventsOf(events, 'tool-call').length;
  const documents = format === 'otlp' ? 0 : documentsOf(events).length;
  const attached =
    format === 'json' && include.toolData ? messages.flatMap((sent) => sent.attachments ?? []).length : 0;
  return [
    `${plural(messages.length, 'message')}${format === 'html' ? ', as a replay' : ', with times, tokens and cost'}`,
    steps > 0 && `${plural(steps, 'tool call')}, ${include.toolData ? 'with arguments and results' : 'by name only'}`,
    documents > 0 && `${plural(documents, 'drafted document')}, in every version`,
    attached > 0 && plural(attached, 'attached file'),
    systemPrompt !== null && 'The system prompt and the bundles’ instructions',
    format === 'json' && include.prompts && include.toolData && 'Every request to the model, and its reasoning',
  ];
}

export function exportThread(studio: Studio, shared: SharedThread, format: ShareFormat<'thread'>) {
  const writers = { html: threadPage, json: threadJson, otlp: () => otlpOf(studio, shared).text };
  return { title: shared.thread.title, text: writers[format](shared), contents: contentsOf(shared, format) };
}
