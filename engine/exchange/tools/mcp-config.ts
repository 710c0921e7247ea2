import { unescape } from 'node:querystring';
import { StudioError } from '#shared/errors.ts';
import { isJsonObject, type JsonObject, listIn, objectIn } from '#shared/json.ts';
import { splitCommand } from '#shared/tools/command.ts';
import { looksLikeCredential, secretName, splitScheme } from '#shared/tools/credential.ts';
import { textOf } from '#shared/tools/exact-json.ts';
import { fixedOrigin } from '#shared/tools/reach.ts';
import type { SecretOrText, ToolOfKind } from '#shared/workspace/tools.ts';
import { type Draft, textIn } from './draft.ts';
import { jsonValues } from './json-values.ts';

type McpTool = ToolOfKind<'mcp'>;

/** A command starts in its bundle's folder. */
const WORKSPACE_FOLDER = '../..';

function expanded(text: string): string {
  return text.replaceAll('${workspaceFolder}', WORKSPACE_FOLDER).replace(/\$\{\w+:-([^}]*)\}/g, '$1');
}

/** Turns one server's values into text or secrets, and keeps the pasted credentials apart. */
class Values {
  readonly pasted = new Map<string, string>();
  readonly #server: string;

  constructor(server: string) {
    this.#server = server;
  }

  one(name: string, written: unknown, lead = ''): SecretOrText {
    const text = expanded(textOf(written));
    const [, before = '', variable] = /^([^$]*)\$\{(?:env:|input:)?([^}]+)\}$/.exec(text) ?? [];
    const withPrefix = (prefix = '') => (lead + prefix ? { prefix: lead + prefix } : {});
    if (variable) return { secret: secretName(variable), ...withPrefix(before) };
    if (!looksLikeCredential(name, text)) return lead + text;
    const { prefix, rest } = splitScheme(text);
    const stem = /^[A-Z\d_]+$/.test(name) ? name : secretName(this.#server, name || 'credential');
    let secret = stem;
    for (let n = 2; (this.pasted.get(secret) ?? rest) !== rest; n++) secret = `${stem}_${n}`;
    this.pasted.set(secret, rest);
    return { secret, ...withPrefix(prefix) };
  }

  all(written: JsonObject): Record<string, SecretOrText> | undefined {
    const entries = Object.entries(written).map(([name, value]) => [name, this.one(name, value)] as const);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }

  /** Finds `--token abc`, `--token=abc`, `TOKEN=abc` and `X-Key: abc`. */
  args(written: string[]): SecretOrText[] {
    return written.map((arg, index) => {
      const [, lead, name, value] = /^((?:--?)?([\w-]+)(?:=|: *(?!\/\/|\\)))(.+)$/.exec(arg) ?? [];
      const option = (arg.startsWith('-') ? undefined : /^--?([\w-]+)$/.exec(written[index - 1] ?? '')?.[1]) ?? '';
      return name && !looksLikeCredential(option, 'value') ? this.one(name, value, lead) : this.one(option, arg);
    });
  }
}

function remote(address: string, server: JsonObject, values: Values): Partial<McpTool> | string {
  const url = fixedOrigin(address) && URL.parse(address);
  if (!url) return 'Its address is not an http or https address.';
  if ((server.type ?? server.transport) === 'sse')
    return 'It uses the retired SSE transport. Give its Streamable HTTP address.';
  if (looksLikeCredential('', url.pathname))
    return 'Its address has a credential in the path, which cannot be kept secret. Send it in a header.';
  const login = url.username && { Authorization: `Basic ${unescape(`${url.username}:${url.password}`)}` };
  return {
    url: url.origin + url.pathname,
    headers: values.all({ ...login, ...objectIn(server.headers) }),
    query: values.all(Object.fromEntries(url.searchParams)),
  };
}

function commandParts({ command, args }: JsonObject): unknown[] {
  return typeof command === 'string' && !args ? splitCommand(command) : [command ?? '', listIn(args)].flat();
}

function reach(server: JsonObject, values: Values): Partial<McpTool> | string {
  if (server.disabled === true || server.enabled === false) return 'It is switched off in this config.';
  const [command, ...args] = commandParts(server).map((part) => textOf(part));
  if (command) {
    const env = values.all(objectIn(server.env ?? server.environment));
    return { command: expanded(command.trim()), args: args.length > 0 ? values.args(args) : undefined, env };
  }
  const address = textIn(server.url ?? server.serverUrl ?? server.httpUrl);
  return address ? remote(expanded(address), server, values) : 'It has neither a command nor an address.';
}

/** An `mcpServers` config as Claude, Cursor and VS Code write it, or one server of it. Nothing is started. */
export function readMcpConfig(text: string, name: string): Draft {
  const config = objectIn(jsonValues(text, name)[0]?.value);
  const isOneServer = typeof (config.command ?? config.url) === 'string';
  const listed = config.mcpServers ?? config.servers ?? objectIn(config.mcp).servers ?? config.mcp ?? config;
  const servers = isOneServer ? { [textIn(config.name) ?? 'server']: config } : objectIn(listed);
  const tools: McpTool[] = [];
  const skipped: Draft['skipped'] = [];
  const pasted: Draft['pasted'] = new Map();
  for (const [key, server] of Object.entries(servers)) {
    if (!isJsonObject(server)) continue;
    const values = new Values(key);
    const found = reach(server, values);
    if (typeof found === 'string') skipped.push({ item: key, reason: found });
    else tools.push({ name: key, kind: 'mcp', ...found });
    pasted.set(key, values.pasted);
  }
  if (tools.length > 0) return { name: tools.length === 1 ? tools[0]?.name : undefined, tools, skipped, pasted };
  const reasons = skipped.slice(0, 3).map(({ item, reason }) => ` “${item}”: ${reason}`);
  throw new StudioError('invalid', `${name} holds no MCP server that can be used.${reasons.join('')}`);
}
