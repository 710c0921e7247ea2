import { messageOf } from '#shared/errors.ts';
import type { PreflightProblem } from '#shared/evals/run.ts';
import { innerPath } from '#shared/tools/data-paths.ts';
import { everyStep } from '#shared/workflows/steps.ts';
import { referencesIn } from '#shared/workflows/template.ts';
import { readInputs } from '#shared/workflows/typed-values.ts';
import type { Workflow } from '#shared/workflows/workflow.ts';
import type { Case } from '#shared/workspace/suite.ts';

type Fault = Pick<PreflightProblem, 'severity' | 'message'>;

const fault = (severity: Fault['severity']) => (message: string) => ({ severity, message });
const [error, warning] = [fault('error'), fault('warning')];

function inputFaults({ inputs = {} }: Case, workflow: Workflow): Fault[] {
  try {
    readInputs(workflow, inputs);
    return [];
  } catch (cause) {
    return [error(messageOf(cause))];
  }
}

/** Where a case does not fit its workflow or, with none, has what only a workflow's case can have. */
export function workflowCaseFaults(
  testCase: Case,
  workflow: Workflow | undefined,
  hasTool: (name: string) => boolean,
): Fault[] {
  const { inputs, input, user, approve = [], events = [], files = [] } = testCase;
  if (!workflow) {
    const isForWorkflow = inputs !== undefined || events.length + files.length > 0;
    return isForWorkflow
      ? [error('“inputs”, “events” and “files” are for a workflow’s cases. Give this one “input”.')]
      : [];
  }
  if (input !== undefined || user) return [error('A workflow’s case has “inputs”, and neither “input” nor “user”.')];
  const steps = everyStep(workflow.steps);
  const awaited = steps.flatMap((step) => ('wait' in step && step.wait.event?.trim()) || []);
  const mayBeAny = referencesIn(awaited).length > 0;
  return [
    ...inputFaults(testCase, workflow),
    ...(testCase.clock?.advance?.some(({ after_turn }) => after_turn !== undefined)
      ? [error('A workflow has no turns. Take out “after_turn”: time passes after the run.')]
      : []),
    ...files
      .filter(({ name }) => !innerPath(name))
      .map(({ name }) => error(`“${name}” is not a path inside the file area.`)),
    ...approve
      .filter((name) => !hasTool(name) && !steps.some(({ id }) => id === name))
      .map((name) => error(`It approves “${name}”, which is no step or tool of ${workflow.name}.`)),
    ...events
      .filter(({ name }) => !mayBeAny && !awaited.includes(name))
      .map(({ name }) => warning(`No step waits for the event “${name}”.`)),
  ];
}
