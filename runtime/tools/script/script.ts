import { success } from '#shared/runs/result.ts';
import { SECONDS } from '#shared/tools/contracts.ts';
import { describeTool } from '#shared/tools/describe.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import { WorkerPool } from '../../base/worker-pool.ts';
import { workerUrl } from '../../base/worker-url.ts';
import type { LoadedKind, Perform } from '../tool.ts';
import type { ScriptTask } from './script.worker.ts';

const workers = new WorkerPool<ScriptTask, string>(workerUrl('script', import.meta.url), 4);

export function loadScript(definition: ToolOfKind<'script'>): LoadedKind {
  const seconds = definition.timeout ?? SECONDS.script;
  const perform: Perform = async (args, { signal }) => {
    const json = await workers.run(
      { code: definition.code, args: JSON.stringify(args) },
      {
        timeout: { ms: seconds * 1000, message: `The script ran for more than ${seconds} s and was stopped.` },
        signal,
      },
    );
    return success(JSON.parse(json));
  };
  return { tools: [{ ...describeTool(definition), perform }] };
}
