import { StudioError } from '#shared/errors.ts';
import { isJsonObject } from '#shared/json.ts';
import { type OutsideTool, secretSlots, type SecretState } from '#shared/tools/reach.ts';
import type { SecretOrText } from '#shared/workspace/tools.ts';
import type { Host } from '../host/host.ts';
import { secretsOf, secretVariable } from '../host/secrets.ts';

export async function revealed(host: Host, value: SecretOrText, boundTo: string): Promise<string> {
  if (typeof value === 'string') return value;
  const { secret: name, prefix = '' } = value;
  const secret = await secretsOf(host).get(name, boundTo);
  if (secret === undefined) {
    throw new StudioError(
      'invalid',
      `The secret ${name} has no value for ${boundTo}. Enter it in the tool’s form, or set ${secretVariable(name)}.`,
    );
  }
  // Base64 has no colon, so this is a user name and password still to be encoded.
  return prefix + (prefix === 'Basic ' && secret.includes(':') ? Buffer.from(secret).toString('base64') : secret);
}

export async function allRevealed(
  host: Host,
  values: Record<string, SecretOrText> | undefined,
  boundTo: string,
): Promise<Record<string, string>> {
  const entries: [string, string][] = [];
  for (const [name, value] of Object.entries(values ?? {})) {
    const isLeftOut =
      typeof value !== 'string' && value.optional && !(await secretsOf(host).get(value.secret, boundTo));
    if (!isLeftOut) entries.push([name, await revealed(host, value, boundTo)]);
  }
  return Object.fromEntries(entries);
}

export async function secretStates(host: Host, definition: OutsideTool): Promise<SecretState[]> {
  const states = secretSlots(definition).map(async ({ name, boundTo }) => ({
    name,
    boundTo,
    variable: secretVariable(name),
    isSet: (await secretsOf(host).get(name, boundTo)) !== undefined,
  }));
  return Promise.all(states);
}

/** A server may echo a credential anywhere in what it answers. */
export function redacted<T>(host: Host, value: T): T {
  const secrets = secretsOf(host);
  const visit = (item: unknown): unknown => {
    if (typeof item === 'string') return secrets.redact(item);
    if (typeof item === 'number') return secrets.redact(String(item)) === String(item) ? item : visit(String(item));
    if (Array.isArray(item)) return item.map(visit);
    if (!isJsonObject(item)) return item;
    return Object.fromEntries(Object.entries(item).map(([key, inner]) => [secrets.redact(key), visit(inner)]));
  };
  return visit(value) as T;
}
