import { createHash } from 'node:crypto';
import type { Element } from 'hast';
import { toHtml } from 'hast-util-to-html';
import { type Child, h } from 'hastscript';
import { VERSION } from '#runtime/base/package.ts';
import type { Include } from '#shared/api/sharing.ts';
import { formatBytes } from '#shared/format.ts';
import { locationName } from '#shared/present/citations.ts';
import type { RunEvent } from '#shared/runs/events.ts';
import type { ToolResult } from '#shared/runs/result.ts';
import { spansOf } from '#shared/runs/spans.ts';
import { BASE_STYLE } from './base-style.ts';

const MAX_SHOWN_LENGTH = 20_000;

const hashSource = (code: string) => `'sha256-${createHash('sha256').update(code).digest('base64')}'`;

export function formatDay(time: number): string {
  return new Date(time).toLocaleDateString('en-GB', { dateStyle: 'long' });
}

/** Preformatted text, cut to a length that a mail can carry. */
export function excerpt(text: string): Element | null {
  const rest = Buffer.byteLength(text.slice(MAX_SHOWN_LENGTH));
  return h(
    'pre',
    text.slice(0, MAX_SHOWN_LENGTH),
    rest > 0 ? `\n… ${formatBytes(rest)} more is not in this file.` : '',
  );
}

export function promptSection(systemPrompt: string | null): Element | null {
  return systemPrompt
    ? h('details.fold', h('summary', 'System prompt and instructions'), h('pre', systemPrompt))
    : null;
}

function withNamedSources(result: ToolResult): ToolResult {
  return {
    ...result,
    sources: result.sources?.map((source) => ({ ...source, location: locationName(source.location) })),
  };
}

export function toolDataSection(events: readonly RunEvent[]): Element | null {
  const json = (value: unknown) => excerpt(JSON.stringify(value ?? null, null, 2));
  const calls = spansOf(events).flatMap((span) =>
    span.kind === 'tool'
      ? [
          h('h3', span.event.tool),
          json(span.event.arguments),
          json(span.result && withNamedSources(span.result.result)),
        ]
      : [],
  );
  return calls.length > 0 ? h('details.fold', h('summary', 'Tool calls and results'), ...calls) : null;
}

export function footer({ prompts, toolData }: Include): Element | null {
  const leftOut = [!prompts && 'prompts', !toolData && 'tool data'].filter(Boolean).join(' and ');
  return h('footer', `Made with Bundle Studio ${VERSION}.`, leftOut && ` The sender left out ${leftOut}.`);
}

/**
 * A whole page that loads nothing. Content is a tree that the serialiser escapes, and the style and script are
 * constants that the policy names by hash, so no text from a run is ever code.
 */
export function page({ title, body, style, script }: { title: string; body: Child; style: string; script?: string }) {
  const css = BASE_STYLE + style;
  const policy = [
    "default-src 'none'",
    `style-src ${hashSource(css)}`,
    `script-src ${script ? hashSource(script) : "'none'"}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const html = h('html', { lang: 'en' }, [
    h('head', [
      h('meta', { charSet: 'utf-8' }),
      h('meta', { httpEquiv: 'Content-Security-Policy', content: policy.join('; ') }),
      h('meta', { httpEquiv: 'x-dns-prefetch-control', content: 'off' }),
      h('meta', { name: 'referrer', content: 'no-referrer' }),
      h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
      h('title', title),
      h('style', css),
    ]),
    h('body', body, script ? h('script', script) : null),
  ]);
  return `<!doctype html>\n${toHtml(html)}\n`;
}
