import { messageOf, StudioError } from '#shared/errors.ts';
import type { JsonObject } from '#shared/json.ts';
import { failure, success } from '#shared/runs/result.ts';
import { behaviourOf, describeTool } from '#shared/tools/describe.ts';
import { reachesOutside } from '#shared/tools/reach.ts';
import type { ToolDefinition, ToolOfKind } from '#shared/workspace/tools.ts';
import { redacted } from './credentials.ts';
import { type Recordings, recordingsOf } from './recordings.ts';
import { Refusal } from './refusal.ts';
import { cannedOutcome } from './replies.ts';
import type { LoadedKind, Perform, Tool, ToolCall, ToolContext, ToolOutcome, Toolset } from './tool.ts';

function loadCanned(definition: ToolOfKind<'canned'>): LoadedKind {
  const perform: Perform = async (args) =>
    definition.replies?.length
      ? failure(`${definition.name} has no result for these arguments.`)
      : success(definition.simulated ?? { received: args });
  return { tools: [{ ...describeTool(definition), perform }] };
}

/** Each kind's libraries load only when a workspace uses it. */
async function loadKind(definition: ToolDefinition, context: ToolContext): Promise<LoadedKind> {
  switch (definition.kind) {
    case 'canned':
      return loadCanned(definition);
    case 'files':
      return (await import('./files/files.ts')).loadFiles(definition, context);
    case 'knowledge':
      return (await import('./knowledge/knowledge.ts')).loadKnowledge(definition, context);
    case 'table':
      return (await import('./table/table.ts')).loadTable(definition, context);
    case 'calculator':
      return (await import('./calculator.ts')).loadCalculator(definition);
    case 'script':
      return (await import('./script/script.ts')).loadScript(definition);
    case 'http':
      return (await import('./http/http.ts')).loadHttp(definition, context);
    case 'mcp':
      return (await import('./mcp/mcp.ts')).loadMcp(definition, context);
    case 'ask':
    case 'subagent':
      throw new StudioError('invalid', `“${definition.name}” needs a conversation around it. Try it in a thread.`);
  }
}

/** What holds for every kind, in order: the author's replies, no outside effect unless live, recordings, the real thing. */
function toTool(
  { perform, ...description }: LoadedKind['tools'][number],
  definition: ToolDefinition,
  { environment: { host } }: ToolContext,
  recordings: Recordings | undefined,
): Tool {
  const { name, effect } = description;
  const { replies, simulated } = behaviourOf(definition, name);
  const mode = definition.kind === 'canned' ? 'simulated' : 'live';
  const reads = effect === 'read' ? recordings : undefined;
  const clean = <T>(value: T) => (reachesOutside(definition) ? redacted(host, value) : value);

  async function run(args: JsonObject, call: ToolCall): Promise<ToolOutcome> {
    if (effect === 'external' && mode === 'live' && call.mode !== 'live') {
      return { mode: 'simulated', result: success(simulated ?? { received: args }) };
    }
    const recorded = call.mode === 'eval' ? await reads?.find(name, args) : undefined;
    if (recorded) return { mode: 'recorded', result: recorded };
    const { changes, ...result } = clean(await perform(args, call));
    if (call.record && call.mode !== 'eval' && result.status !== 'failure') {
      await reads?.save(name, clean(args), result).catch((error: unknown) => {
        result.warnings = [...(result.warnings ?? []), `This call was not recorded: ${messageOf(error)}`];
      });
    }
    return { mode, result, changes };
  }

  return {
    ...description,
    async execute(args, call) {
      call.signal.throwIfAborted();
      try {
        return cannedOutcome(replies, args) ?? (await run(args, call));
      } catch (error) {
        call.signal.throwIfAborted();
        const result = failure(clean(messageOf(error)));
        return { mode, result, ...(error instanceof Refusal && { guard: error.guard }) };
      }
    },
  };
}

/** Fails with a message for the user when a definition cannot work: missing data, no consent, a dead server. */
export async function loadToolset(definition: ToolDefinition, context: ToolContext): Promise<Toolset> {
  const loaded = await loadKind(definition, context);
  const recordings = reachesOutside(definition) ? await recordingsOf(definition, context) : undefined;
  return { ...loaded, tools: loaded.tools.map((tool) => toTool(tool, definition, context, recordings)) };
}
