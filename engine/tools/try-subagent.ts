import { memoryBlobs } from '#runtime/base/blobs.ts';
import { prepareAgent } from '#runtime/harness/prepare.ts';
import { snapshotOf } from '#runtime/harness/snapshot.ts';
import { chooseModel } from '#runtime/models/choose.ts';
import { underUsualCap } from '#runtime/models/spending.ts';
import { runTrial } from '#runtime/run/trial.ts';
import type { ToolOutcome } from '#runtime/tools/tool.ts';
import { fillText } from '#shared/config/fill.ts';
import type { ResolvedBundle } from '#shared/config/resolve.ts';
import { plural } from '#shared/format.ts';
import type { JsonObject } from '#shared/json.ts';
import { eventsOf } from '#shared/runs/events.ts';
import { failure, success } from '#shared/runs/result.ts';
import { DEFAULT_MODEL } from '#shared/workspace/agent.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import type { Studio } from '../studio/studio.ts';
import { toolEnvironmentOf } from '../workspace/tool-environment.ts';
import { workspaceOf } from '../workspace/workspace.ts';

interface SubagentTry {
  definition: ToolOfKind<'subagent'>;
  bundles: ResolvedBundle[];
  /** Whose model to use. Default: the user's own. */
  agent?: string;
  context?: JsonObject;
  args: JsonObject;
  signal: AbortSignal;
}

/** Runs a sub-agent as an agent of its own, for one task, as in an eval. Nothing is kept. */
export async function trySubagent(
  studio: Studio,
  { definition, bundles, agent, context, args, signal }: SubagentTry,
): Promise<ToolOutcome> {
  const workspace = workspaceOf(studio);
  const caller = (await workspace.load()).agents.find(({ id }) => id === agent);
  const model = underUsualCap(
    studio.host,
    await chooseModel(studio.host, caller?.model ?? DEFAULT_MODEL, caller?.reasoning),
  );
  const { name, prompt, input } = definition;
  const config = { agent: name, name, model: model.ref, systemPrompt: fillText(prompt, {}, ''), bundles };
  const blobs = memoryBlobs();
  const prepared = await prepareAgent(
    toolEnvironmentOf(studio),
    await snapshotOf(config, workspace.data, (bytes) => blobs.put(bytes)),
    {
      blobs,
    },
  );
  try {
    const turns = [input ? JSON.stringify(args) : (args.task as string)];
    const { status, output, error, events } = await runTrial({
      variant: prepared.variant(),
      model,
      turns,
      context,
      signal,
    });
    const summary = `Answered by ${model.isDryRun ? 'Dry run' : model.ref} after ${plural(eventsOf(events, 'tool-call').length, 'tool call')}.`;
    return {
      mode: model.isDryRun ? 'simulated' : 'live',
      result: status === 'completed' ? success(output, { summary }) : failure(error ?? 'The sub-agent was stopped.'),
    };
  } finally {
    await prepared.close();
  }
}
