import { ProtocolError, SdkHttpError } from '@modelcontextprotocol/client';
import type { ServerOffer } from '#shared/api/tools.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import { failure } from '#shared/runs/result.ts';
import { type Contract, SECONDS } from '#shared/tools/contracts.ts';
import { describeAs } from '#shared/tools/describe.ts';
import { isOffered, resourceTools } from '#shared/tools/kinds/mcp.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import { redacted } from '../credentials.ts';
import { mayHaveArrived, OUTCOME_UNKNOWN, withCauses } from '../failed-request.ts';
import { Refusal } from '../refusal.ts';
import type { LoadedKind, Perform, ToolContext } from '../tool.ts';
import { termsOf } from '../trust/terms.ts';
import { trustOf } from '../trust/trust.ts';
import { commandFilesPrint } from './command-files.ts';
import { launchFor } from './launch.ts';
import { withSignIn } from './oauth/sign-in.ts';
import type { ServerTool } from './offer.ts';
import { callTool, listResources, readResource, type Request } from './requests.ts';
import { type Owner, serversOf, type Work } from './servers.ts';
import { Outage } from '../outage.ts';
import { SignInError } from './oauth/flow.ts';
import { contextBindings } from '#shared/tools/context.ts';

const RENEWED =
  'The server had ended the session, so this call began a new one. What earlier calls set up in it is gone.';

/** A server's own hints that a tool only reads are not trusted: only the author can say so. */
const contractFor = ({ name, description, inputSchema: input }: ServerTool) =>
  ({ name, description, input, effect: 'external' }) as const;

/** An error that the studio raised itself, or the server's own refusal, leaves no doubt. */
function isOutcomeUnknown(error: unknown): boolean {
  const causes = withCauses(error).slice(1);
  const isRefusal = (cause: Error) =>
    cause instanceof ProtocolError || (cause instanceof SdkHttpError && cause.status < 500);
  return causes.length > 0 && !causes.some(isRefusal) && mayHaveArrived(error);
}

/** Starts or reaches the server, and asks what it offers. */
async function reach(definition: ToolOfKind<'mcp'>, { environment, bundle }: ToolContext) {
  const currentTerms = () => termsOf(definition, environment.root, bundle.id);
  const terms = currentTerms();
  trustOf(environment).require(terms, bundle.name);
  const servers = serversOf(environment);
  try {
    const launch = await launchFor(environment, definition, bundle.id);
    const target = { launch, terms, currentTerms, bundleName: bundle.name };
    const use = <T>(owner: Owner, work: Work<T>) =>
      withSignIn(environment.host, launch, () => servers.use(target, definition.stateless ? 'everybody' : owner, work));
    const close = () => servers.release(target);
    const offer = await use('listing', (connection) => connection.offer()).catch(async (error: unknown) => {
      await close();
      throw error;
    });
    return { offer: redacted(environment.host, offer), use, close };
  } catch (error) {
    throw new StudioError(
      error instanceof StudioError ? error.kind : 'unavailable',
      `${paths.bundle(bundle.id)}: the MCP server “${definition.name}” cannot be ${definition.command ? 'started' : 'used'}. ${messageOf(error)}`,
    );
  }
}

/** Every tool of the server, chosen or not. */
export async function serverOffer(definition: ToolOfKind<'mcp'>, context: ToolContext): Promise<ServerOffer> {
  const { offer, close } = await reach(definition, context);
  await close();
  return { ...offer, tools: offer.tools.map((tool) => describeAs(definition, tool.name, contractFor(tool))) };
}

export async function loadMcp(definition: ToolOfKind<'mcp'>, context: ToolContext): Promise<LoadedKind> {
  if (definition.resources && contextBindings(definition).length > 0) {
    throw new StudioError(
      'invalid',
      `${paths.bundle(context.bundle.id)}: “${definition.name}” is bound to the context, but its resources cannot be held to the context. Switch them off, or give them an entry of their own if they are for all.`,
    );
  }
  const { offer, use, close } = await reach(definition, context);
  const timeout = (definition.timeout ?? SECONDS.mcp) * 1000;

  function toTool(contract: Partial<Contract> & { name: string }, request: Request): LoadedKind['tools'][number] {
    const described = describeAs(definition, contract.name, contract);
    const perform: Perform = async (args, { session, signal, mode }) => {
      let wasSent = false;
      try {
        return await use(session, async ({ client }, isRenewed) => {
          wasSent = true;
          const result = await request(client, args, { signal, timeout });
          return isRenewed && !definition.stateless
            ? { ...result, warnings: [...(result.warnings ?? []), RENEWED] }
            : result;
        });
      } catch (error) {
        if (signal.aborted || error instanceof Refusal) throw error;
        if (mode === 'eval' && (!wasSent || error instanceof SignInError))
          throw new Outage(
            `${paths.bundle(context.bundle.id)}: the MCP server “${definition.name}” cannot be used. ${messageOf(error)}`,
          );
        const isInDoubt = wasSent && described.effect === 'external' && isOutcomeUnknown(error);
        return failure(isInDoubt ? `${messageOf(error).replace(/\.?$/, '.')} ${OUTCOME_UNKNOWN}` : messageOf(error));
      }
    };
    return { ...described, perform };
  }

  const [list, read] = resourceTools(definition);
  const tools = [
    ...offer.tools
      .filter(({ name }) => isOffered(definition, name))
      .map((tool) => toTool(contractFor(tool), callTool(tool))),
    ...(definition.resources ? [toTool(list, listResources), toTool(read, readResource)] : []),
  ];
  const dependsOn = await commandFilesPrint(definition, context.environment.root, context.bundle.id);
  return { tools, instructions: offer.instructions, dependsOn, close };
}
