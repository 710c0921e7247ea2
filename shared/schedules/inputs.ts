import { StudioError } from '../errors.ts';
import { readInputs } from '../workflows/typed-values.ts';
import type { Workflow } from '../workflows/workflow.ts';

/** Nobody is there to attach a file, and its name alone would start a run on nothing. */
export function requireSchedulableInputs(workflow: Workflow, given: Record<string, unknown> = {}): void {
  const needsFiles = Object.entries(workflow.inputs).find(
    ([key, input]) => input.type === 'files' && (input.default === undefined || [given[key] ?? []].flat().length > 0),
  );
  if (needsFiles)
    throw new StudioError(
      'invalid',
      `${workflow.name} takes files in “${needsFiles[0]}”, which a schedule cannot attach.`,
    );
  readInputs(workflow, given);
}
