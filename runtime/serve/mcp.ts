import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  createMcpHandler,
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { z } from 'zod';
import { HOSTING } from '#shared/evals/hosting.ts';
import { objectIn } from '#shared/json.ts';
import { VERSION } from '../base/package.ts';
import type { Identity } from './callers.ts';
import { conversationIdIn, describeRequest, type HostedConversation, type Request } from './conversation.ts';
import { errorForCaller, noLongerWaiting, type ReleaseService } from './service.ts';

const askInput = z.object({
  message: z.string().trim().min(1).describe('What the user says.'),
  conversation: z.string().optional().describe('From an earlier result, to go on with that conversation.'),
});

export const respondInput = z.object({
  request: z.string().describe('The id of the request that waits.'),
  approved: z.boolean().optional().describe('For an approval: what the user decided.'),
  answer: z.string().optional().describe('For a question: what the user answered.'),
});

const output = z.object({
  status: z.enum(['completed', 'waiting']),
  answer: z.string(),
  conversation: z.string(),
  requests: z.array(z.looseObject({ id: z.string(), type: z.enum(['approval', 'question']) })),
});

export type Result = CallToolResult | InputRequiredResult;

export function canShowForms({ mcpReq }: ServerContext): boolean {
  const { elicitation } = objectIn(objectIn(mcpReq.envelope)[CLIENT_CAPABILITIES_META_KEY]);
  return elicitation !== undefined && ('form' in objectIn(elicitation) || !('url' in objectIn(elicitation)));
}

/** With `choices`, the answer is one of them. */
export function formFor(request: Request, choices?: string[]) {
  const requestedSchema =
    request.type === 'approval'
      ? z.object({ approved: z.boolean() })
      : z.object({ answer: choices?.length ? z.enum(choices) : z.string() });
  return inputRequired.elicit({ message: describeRequest(request), requestedSchema });
}

/** A form that is dismissed declines its call, or leaves its question unanswered. */
function repliesFromForms({ waitsFor }: HostedConversation, { mcpReq }: ServerContext) {
  const replies = new Map<string, boolean | string>();
  for (const { id, type } of waitsFor) {
    const response = inputResponse(mcpReq.inputResponses, id);
    if (response.kind !== 'elicit') continue;
    const { approved, answer } = response.action === 'accept' ? objectIn(response.content) : {};
    replies.set(
      id,
      type === 'approval' ? approved === true : (typeof answer === 'string' && answer.trim()) || 'No answer was given.',
    );
  }
  if (replies.size === 0) throw noLongerWaiting();
  return replies;
}

export interface Client {
  identity: Identity;
  /** A header says so, because the client's model writes the body. */
  mayApprove: boolean;
}

export const CANNOT_APPROVE =
  'Only a person can approve, and this client cannot show them a form, so the call was not made. ' +
  `Its operator can send the header “${HOSTING.approvalsHeader}: respond”, if a person confirms each call of respond.`;

export function whatToDo(request: Request, { mayApprove }: Client): string {
  return request.type === 'approval' && !mayApprove
    ? `${describeRequest(request)} ${CANNOT_APPROVE} To go on without it, call respond with the request ${request.id} and approved: false.`
    : `Ask the user, then call respond with the request ${request.id}: ${describeRequest(request)}`;
}

/** The release as one MCP tool, `ask`. Its own tools stay behind it, under their guards. */
export function releaseServer(service: ReleaseService, client: Client): McpServer {
  const { identity, mayApprove } = client;
  const { agent, number, config } = service.release;
  const server = new McpServer({ name: agent, title: config.name, version: number ? String(number) : VERSION });

  function take(id: string, accept: (conversation: HostedConversation) => void, missing: Error): HostedConversation {
    const conversation = service.memory.take(identity, id, accept);
    if (!conversation) throw missing;
    return conversation;
  }

  async function work(conversation: HostedConversation, context: ServerContext): Promise<Result> {
    const { id } = conversation;
    const { ending } = await service.work(conversation, { signal: context.mcpReq.signal });
    service.memory.keep(id, conversation);
    const { status, output: answer } = ending;
    if (status !== 'completed' && status !== 'waiting') {
      return {
        isError: true,
        content: [{ type: 'text', text: `${errorForCaller(ending).message} (Conversation ${id})` }],
      };
    }
    const requests = conversation.waitsFor;
    if (status === 'waiting' && canShowForms(context)) {
      return inputRequired({
        requestState: id,
        inputRequests: Object.fromEntries(requests.map((each) => [each.id, formFor(each)])),
      });
    }
    const asked = requests.map((each) => whatToDo(each, client));
    return {
      content: [answer || asked.join('\n'), `Conversation: ${id}`].map((text) => ({ type: 'text', text })),
      structuredContent: { status, answer, conversation: id, requests },
    };
  }

  /** The client calls the same tool again, with what the user put into the forms. */
  function afterForms(context: ServerContext): HostedConversation | undefined {
    const id = context.mcpReq.requestState<string>();
    return id === undefined
      ? undefined
      : take(id, (kept) => kept.respond(repliesFromForms(kept, context)), noLongerWaiting());
  }

  const abilities = config.bundles.map(({ name, summary }) => summary?.replace(/\.$/, '') ?? name).join('; ');
  const description = `Sends a message to the agent “${config.name}” and returns its answer.${abilities && ` It covers: ${abilities}.`}`;
  server.registerTool(
    'ask',
    { title: config.name, description, inputSchema: askInput, outputSchema: output },
    ({ message, conversation: id }, context) => {
      const resumed = afterForms(context);
      if (resumed) return work(resumed, context);
      const gone = new Error(
        'There is no such conversation, or it is busy or has expired. Leave it out to begin another.',
      );
      const conversation = id ? take(id, () => undefined, gone) : service.begin(identity);
      conversation.say({ role: 'user', text: message });
      return work(conversation, context);
    },
  );

  server.registerTool(
    'respond',
    {
      description:
        'Passes on the user’s decision or answer, when a result says that the agent waits. Never decide for the user.',
      inputSchema: respondInput,
      outputSchema: output,
      annotations: { destructiveHint: true },
    },
    ({ request, approved, answer = '' }, context) => {
      const accept = (kept: HostedConversation) => {
        if (!kept.waitsFor.some(({ id }) => id === request)) throw noLongerWaiting();
        // Otherwise the calling model could decide what the user was to be shown.
        if (canShowForms(context)) throw new Error('The user replies in a form. Call ask again.');
        if (approved && !mayApprove) throw new Error(CANNOT_APPROVE);
        kept.respond(new Map([[request, approved ?? answer.trim()]]));
      };
      return work(take(conversationIdIn(request), accept, noLongerWaiting()), context);
    },
  );
  return server;
}

export function mcpEndpoint(serverFor: (client: Client) => McpServer) {
  const handler = createMcpHandler(({ authInfo }) => serverFor(authInfo?.extra?.client as Client));
  const handle = toNodeHandler(handler);
  return (identity: Identity, body: unknown, request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const client: Client = {
      identity,
      mayApprove: request.headers[HOSTING.approvalsHeader.toLowerCase()] === 'respond',
    };
    const auth = { token: '', clientId: identity.caller, scopes: [], extra: { client } };
    return handle(Object.assign(request, { auth }), response, body);
  };
}
