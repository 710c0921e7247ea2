import type { CallToolResult } from '@modelcontextprotocol/client';
import { messageOf, StudioError } from '#shared/errors.ts';
import { canonicalJson, type JsonObject } from '#shared/json.ts';
import { failure, success, type ToolResult } from '#shared/runs/result.ts';
import { SECONDS } from '#shared/tools/contracts.ts';
import { describeAs } from '#shared/tools/describe.ts';
import { jsonOrText } from '#shared/tools/exact-json.ts';
import { withLongNumbers } from '#shared/tools/long-numbers.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import { redacted } from '../credentials.ts';
import { ToolSession } from '../session.ts';
import type { LoadedKind, Perform, ToolContext } from '../tool.ts';
import { commandFolder, termsOf } from '../trust/terms.ts';
import { trustOf } from '../trust/trust.ts';
import { commandFilesPrint } from './command-files.ts';
import { type Connection, launchOf } from './connect.ts';
import { serversOf } from './servers.ts';

function textOfBlock(block: CallToolResult['content'][number]): string | undefined {
  if (block.type === 'text') return block.text;
  if (block.type === 'resource_link') return `${block.name}: ${block.uri}`;
  return block.type === 'resource' && 'text' in block.resource ? block.resource.text : undefined;
}

/** The client has rounded long numbers in structured content. Servers repeat it as text, which still has the digits. */
function payloadOf(text: string, structured: unknown): unknown {
  const written = /^\s*[[{]/.test(text) ? jsonOrText(text) : text;
  if (structured === undefined) return written;
  const isRepeated = typeof written === 'object' && canonicalJson(JSON.parse(text)) === canonicalJson(structured);
  return isRepeated ? written : structured;
}

function toResult({ content, structuredContent, isError }: CallToolResult): ToolResult {
  const text = content.flatMap((block) => textOfBlock(block) ?? []).join('\n');
  if (isError) return failure(text || 'The tool failed and did not say why.');
  const result = success(payloadOf(text, structuredContent));
  const warnings = content
    .filter((block) => textOfBlock(block) === undefined)
    .map(({ type }) => `The result also held content of type ${type}, which is left out.`);
  return warnings.length > 0 ? { ...result, status: 'partial', warnings } : result;
}

export async function loadMcp(
  definition: ToolOfKind<'mcp'>,
  { environment, bundle }: ToolContext,
  scope: 'chosen' | 'all' = 'chosen',
): Promise<LoadedKind> {
  const currentTerms = () => termsOf(definition, environment.root, bundle.id);
  trustOf(environment).require(currentTerms(), bundle.name);
  const servers = serversOf(environment);
  const timeout = (definition.timeout ?? SECONDS.mcp) * 1000;
  try {
    const launch = await launchOf(environment.host, definition, commandFolder(environment.root, bundle.id));
    const use = <T>(session: ToolSession, work: (connection: Connection) => Promise<T>) =>
      servers.use(currentTerms(), bundle.name, launch, definition.stateless ? null : session, work);
    const listing = new ToolSession();
    const offered = await use(listing, async ({ tools, instructions }) =>
      redacted(environment.host, { tools, instructions }),
    ).finally(() => listing.close());
    const performer =
      (name: string, input: JsonObject): Perform =>
      (args, { session, signal }) =>
        use(session, (connection) =>
          connection.client
            .callTool({ name, arguments: withLongNumbers(args, input) }, { signal, timeout })
            .then(toResult, (error: unknown) => {
              signal.throwIfAborted();
              return failure(connection.explain(error));
            }),
        );
    // A server's own hints that a tool only reads are not trusted: only the author can say so.
    const tools = offered.tools
      .filter(({ name }) => scope === 'all' || (definition.only?.includes(name) ?? true))
      .map(({ name, description, inputSchema: input }) => ({
        ...describeAs(definition, name, { description, input, effect: 'external' }),
        perform: performer(name, input),
      }));
    const dependsOn = await commandFilesPrint(definition, environment.root, bundle.id);
    return { tools, instructions: offered.instructions, dependsOn };
  } catch (error) {
    throw new StudioError(
      error instanceof StudioError ? error.kind : 'unavailable',
      `${paths.bundle(bundle.id)}: the MCP server “${definition.name}” cannot be started. ${messageOf(error)}`,
    );
  }
}
