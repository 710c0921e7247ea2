import { z } from 'zod';
import type { Host } from '#runtime/host/host.ts';
import { secretsOf } from '#runtime/host/secrets.ts';
import { settingsFile } from '#runtime/host/settings-file.ts';
import { tracesUrl } from '#runtime/run/otlp.ts';
import type { OtlpTarget } from '#shared/api/sharing.ts';
import { messageOf, StudioError } from '#shared/errors.ts';

const TIMEOUT_MS = 30_000;
const MAX_REPLY_LENGTH = 300;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]*$/;
const HEADER_VALUE = /^[\x20-\x7e]*$/;

const targetSchema = z.looseObject({ endpoint: z.string().default(''), header: z.string().default('') });
const replySchema = z.object({
  partialSuccess: z.object({ rejectedSpans: z.coerce.number(), errorMessage: z.string().default('') }),
});

const targetFile = (host: Host) => settingsFile(host.home, 'otlp.json', targetSchema);
const secretName = (header: string) => `otlp:${header.toLowerCase()}`;

async function credential(host: Host): Promise<string | undefined> {
  const { endpoint, header } = targetFile(host).read();
  return endpoint && header ? secretsOf(host).entered(secretName(header), tracesUrl(endpoint).origin) : undefined;
}

export async function otlpTarget(host: Host): Promise<OtlpTarget> {
  const { endpoint, header } = targetFile(host).read();
  return { endpoint, header, hasValue: (await credential(host)) !== undefined };
}

export async function setOtlpTarget(host: Host, target: { endpoint: string; header: string; value?: string }) {
  const [endpoint, header, value] = [target.endpoint.trim(), target.header.trim(), target.value?.trim()];
  const { origin } = tracesUrl(endpoint);
  if (!HEADER_NAME.test(header) || (value && !header)) {
    throw new StudioError('invalid', 'Give the header a name of one word, such as Authorization.');
  }
  if (!HEADER_VALUE.test(value ?? '')) {
    throw new StudioError('invalid', 'The header’s value holds a character that cannot be sent. Paste it again.');
  }
  if (value) await secretsOf(host).set(secretName(header), origin, value);
  targetFile(host).update((current) => ({ ...current, endpoint, header }));
  host.changed('sharing');
}

function rejection(reply: string): string | null {
  try {
    const { rejectedSpans, errorMessage } = replySchema.parse(JSON.parse(reply)).partialSuccess;
    return rejectedSpans > 0 ? `rejected ${rejectedSpans} of the spans. ${errorMessage}` : null;
  } catch {
    // A success need not have a body.
    return null;
  }
}

/** Posts an export request to the user's endpoint and returns the address that took it. */
export async function postOtlp(host: Host, body: string): Promise<string> {
  const { endpoint, header } = targetFile(host).read();
  if (!endpoint) throw new StudioError('invalid', 'Set an OTLP endpoint first.');
  const url = tracesUrl(endpoint);
  const value = await credential(host);
  if (header && value === undefined) {
    throw new StudioError('invalid', `Enter the value of the ${header} header for ${url.origin}, or clear its name.`);
  }
  const fail = (what: string) =>
    new StudioError(
      'unavailable',
      `${url.origin}${url.pathname} ${secretsOf(host).redact(what).slice(0, MAX_REPLY_LENGTH)}`.trim(),
    );
  const { status, reply } = await host
    .fetch(url, {
      method: 'POST',
      headers: { ...(value && { [header]: value }), 'content-type': 'application/json' },
      body,
      // Following a redirect could hand the thread and the credential to another host.
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    })
    .then(async (response) => ({ status: response.status, reply: await response.text() }))
    .catch((error: unknown) => {
      const reason = messageOf(error instanceof Error && error.cause ? error.cause : error);
      throw fail(`could not be reached (${reason}). Check the address and that the collector is running.`);
    });
  if (status >= 300 && status < 400) throw fail('redirects elsewhere. Set the final address as the endpoint.');
  if (status === 415) throw fail('does not take OTLP as JSON. Send it through an OpenTelemetry Collector.');
  if (status >= 400) throw fail(`refused the trace with status ${status}. ${reply}`);
  const rejected = rejection(reply);
  if (rejected) throw fail(rejected);
  return `${url.origin}${url.pathname}`;
}
