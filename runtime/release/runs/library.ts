import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Host } from '../../host/host.ts';
import type { ChosenModel } from '../../models/model.ts';
import { followUpAccess } from '../follow-ups.ts';
import { memoryAccess } from '../lasting.ts';
import type { OpenWorkflow } from '../open.ts';
import type { LoadedWorkflow, WorkflowLoadOptions } from '../workflow-types.ts';
import { ReleasedRuns } from './runs.ts';

/** The program that loads a workflow sees all of its runs. */
const OWNER = '';

export function libraryRuns(
  host: Host,
  opened: OpenWorkflow,
  models: ReadonlyMap<string, ChosenModel>,
  { runs: kept, onRun }: WorkflowLoadOptions,
): Omit<LoadedWorkflow, 'close'> {
  const folder = kept ? resolve(kept) : mkdtempSync(join(tmpdir(), 'bundle-studio-runs-'));
  if (!kept) host.onClose(() => rmSync(folder, { recursive: true, force: true }));
  const runs = new ReleasedRuns(host, opened, {
    folder,
    models,
    explain: ({ error = '' }) => error,
    onTurn: (run) => onRun?.(run),
    log: (line) => process.emitWarning(line),
  });
  return {
    number: opened.release.number ?? null,
    unbound: opened.unbound,
    notices: [...new Set([...models.values()].flatMap(({ notices }) => notices))],
    start: async (inputs = {}, more = {}) => runs.start(OWNER, inputs, more).turn,
    get: (id) => runs.get(OWNER, id),
    respond: (id, response) => runs.respond(OWNER, id, [response]),
    send: (id, name, data, to) => runs.send(OWNER, id, { name, data, wait: to?.wait }),
    resume: (id) => runs.resume(OWNER, id),
    cancel: (id) => runs.cancel(OWNER, id),
    memory: memoryAccess(opened.release, opened.state),
    followUps: followUpAccess(opened.state),
    readFile: (id, path) => runs.readFile(OWNER, id, path),
  };
}
