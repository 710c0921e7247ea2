import { messageOf, StudioError } from '#shared/errors.ts';
import { failure, success } from '#shared/runs/result.ts';
import { behaviourOf, describeTool } from '#shared/tools/describe.ts';
import type { ToolDefinition, ToolOfKind } from '#shared/workspace/tools.ts';
import { loadFiles } from './files/files.ts';
import { Refusal } from './refusal.ts';
import { cannedOutcome } from './replies.ts';
import type { LoadedKind, Tool, ToolContext, Toolset } from './tool.ts';

function loadCanned(definition: ToolOfKind<'canned'>): LoadedKind {
  const perform: LoadedKind['tools'][number]['perform'] = async (args) =>
    definition.replies?.length
      ? failure(`${definition.name} has no result for these arguments.`)
      : success(definition.simulated ?? { received: args });
  return { tools: [{ ...describeTool(definition), perform }] };
}

async function loadKind(definition: ToolDefinition, context: ToolContext): Promise<LoadedKind> {
  switch (definition.kind) {
    case 'canned':
      return loadCanned(definition);
    case 'files':
      return loadFiles(definition, context);
    default:
      throw new StudioError('invalid', `A tool of kind “${definition.kind}” cannot be loaded here.`);
  }
}

/** Puts around a kind's own work what holds for every kind: replies first, and no outside effect unless live. */
function toTool({ perform, ...description }: LoadedKind['tools'][number], definition: ToolDefinition): Tool {
  const { replies, simulated } = behaviourOf(definition, description.name);
  const mode = definition.kind === 'canned' ? 'simulated' : 'live';
  return {
    ...description,
    async execute(args, call) {
      call.signal.throwIfAborted();
      const canned = cannedOutcome(replies, args);
      if (canned) return canned;
      if (mode === 'live' && description.effect === 'external' && call.mode !== 'live') {
        return { mode: 'simulated', result: success(simulated ?? { received: args }) };
      }
      try {
        const { changes, ...result } = await perform(args, call);
        return { mode, result, changes };
      } catch (error) {
        call.signal.throwIfAborted();
        return { mode, result: failure(messageOf(error)), ...(error instanceof Refusal && { guard: error.guard }) };
      }
    },
  };
}

/** Fails with a message for the user when a definition cannot work: missing data, no consent, a dead server. */
export async function loadToolset(definition: ToolDefinition, context: ToolContext): Promise<Toolset> {
  const loaded = await loadKind(definition, context);
  return { ...loaded, tools: loaded.tools.map((tool) => toTool(tool, definition)) };
}
