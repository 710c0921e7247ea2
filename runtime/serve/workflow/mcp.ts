import { inputRequired, inputResponse, McpServer, type ServerContext } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { objectIn } from '#shared/json.ts';
import type { WaitResponse } from '#shared/workflows/waits.ts';
import type { WorkflowInput } from '#shared/workflows/workflow.ts';
import type { ReleasedRuns } from '../../release/runs/runs.ts';
import type { WorkflowRun } from '../../release/workflow-types.ts';
import { conversationIdIn } from '../conversation.ts';
import { CANNOT_APPROVE, canShowForms, type Client, formFor, respondInput, type Result, whatToDo } from '../mcp.ts';
import { noLongerWaiting } from '../service.ts';
import { ownerKey, requestsIn, responseTo, runInWords } from './requests.ts';

const LIST = z.array(z.unknown());
const TYPES = {
  text: z.string(),
  choice: z.union([z.string(), z.number(), z.boolean()]),
  number: z.number(),
  boolean: z.boolean(),
  list: LIST,
  files: LIST,
};

function inputSchema({ type, description, options, default: fallback }: WorkflowInput) {
  const schema = TYPES[type].describe(
    [description, options && `One of: ${options.join(', ')}`].filter(Boolean).join('. '),
  );
  return fallback === undefined ? schema : schema.optional();
}

/** A form that was closed is no reply: later steps would take whatever stood for it as the answer. */
function filledIn(run: WorkflowRun, { mcpReq }: ServerContext): WaitResponse[] {
  return requestsIn(run).flatMap(({ id, type }) => {
    const form = inputResponse(mcpReq.inputResponses, id);
    if (form.kind !== 'elicit' || form.action === 'cancel') return [];
    const { approved, answer } = form.action === 'accept' ? objectIn(form.content) : {};
    if (type === 'approval') return responseTo(id, approved === true);
    return typeof answer === 'string' && answer.trim() ? responseTo(id, answer.trim()) : [];
  });
}

/** The workflow as the MCP tool `run`, with `respond` and `status` for what it waits for. */
export function workflowServer(runs: ReleasedRuns, client: Client): McpServer {
  const { agent, number = 0 } = runs.opened.release;
  const { name, summary = '', inputs } = runs.opened.workflow.snapshot.workflow;
  const server = new McpServer({ name: agent, title: name, version: String(number) });
  const owner = ownerKey(client.identity);

  /** A form that was filled in comes back as another call of the tool that showed it. */
  async function answer(context: ServerContext, work: () => WorkflowRun | Promise<WorkflowRun>): Promise<Result> {
    const id = context.mcpReq.requestState<string>();
    const replies = id === undefined ? [] : filledIn(runs.get(owner, id), context);
    const run = await (id === undefined
      ? work()
      : replies.length > 0
        ? runs.respond(owner, id, replies)
        : runs.get(owner, id));
    const wasClosed = id !== undefined && replies.length === 0;
    const requests = requestsIn(run);
    if (requests.length > 0 && canShowForms(context) && !wasClosed)
      return inputRequired({
        requestState: run.id,
        inputRequests: Object.fromEntries(
          requests.map((each) => [each.id, formFor(each, 'options' in each ? each.options : undefined)]),
        ),
      });
    const text =
      wasClosed && requests.length > 0
        ? `The user gave no reply, so the run ${run.id} still waits. Call status when they want to go on.`
        : requests.map((each) => whatToDo(each, client)).join('\n') || runInWords(run);
    return {
      isError: run.status === 'failed',
      content: [{ type: 'text', text }],
      structuredContent: { ...run, requests },
    };
  }

  const fields = Object.entries(inputs).map(([key, input]) => [key, inputSchema(input)] as const);
  server.registerTool(
    'run',
    {
      title: name,
      description: `Runs the workflow “${name}”. ${summary}`.trim(),
      inputSchema: z.strictObject(Object.fromEntries(fields)),
    },
    (given, context) => answer(context, () => runs.start(owner, given, client.identity).turn),
  );
  server.registerTool(
    'status',
    {
      description: 'Gives the result of a run, or what it waits for.',
      inputSchema: z.object({ run: z.string() }),
      annotations: { readOnlyHint: true },
    },
    ({ run }, context) => answer(context, () => runs.get(owner, run)),
  );
  server.registerTool(
    'respond',
    {
      description: 'Passes on the user’s decision or answer, when a run waits. Never decide for the user.',
      inputSchema: respondInput,
      annotations: { destructiveHint: true },
    },
    ({ request, approved, answer: text = '' }, context) =>
      answer(context, () => {
        const [id, response] = [conversationIdIn(request), responseTo(request, approved ?? text.trim())];
        const wait = runs.get(owner, id).waits.find((each) => each.id === response.wait);
        if (!wait) throw noLongerWaiting();
        if (canShowForms(context)) throw new Error('The user replies in a form. Call status.');
        // To repeat a call whose outcome is unknown is as much a person's decision as to approve it.
        if ((approved ?? wait.type === 'doubt') && !client.mayApprove) throw new Error(CANNOT_APPROVE);
        return runs.respond(owner, id, [response]);
      }),
  );
  return server;
}
