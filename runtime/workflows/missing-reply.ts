import { isPosition, withValueAt } from '#shared/records/values.ts';
import { eventsOf } from '#shared/runs/events.ts';
import { jsonOrText } from '#shared/tools/exact-json.ts';
import { PREVIOUS } from '#shared/workflows/names.ts';
import { stepsGiving } from '#shared/workflows/steps.ts';
import { referencesIn } from '#shared/workflows/template.ts';
import type { Workflow } from '#shared/workflows/workflow.ts';
import { WAITING } from '../run/run.ts';
import type { Progress, StepRun } from './options.ts';
import { objectIn } from '#shared/json.ts';

/** The parts of a step's output that the workflow reads. The empty path is all of it. */
export function partsRead({ steps, result }: Workflow, id: string): string[] {
  const givers = stepsGiving(steps, id);
  const paths = referencesIn([steps, result]).flatMap((reference) => {
    const [name, ...fields] = reference.replace(new RegExp(`^${PREVIOUS}\\.`), '').split('.');
    const giver = givers.find((step) => step.id === name);
    const isOfList = giver && 'for_each' in giver;
    if (!giver || (isOfList && fields[0] === 'length')) return [];
    return fields.slice(isOfList && isPosition(fields[0] ?? '') ? 1 : 0).join('.');
  });
  const fields = [...new Set(paths)].sort();
  return fields.some(Boolean) ? fields.filter(Boolean) : fields;
}

/** A simulated call that has no reply of its author's only echoes its arguments. Later steps get words in its place. */
export function withStandIns(echo: unknown, { turn: { workflow }, at }: StepRun): unknown {
  if (Object.keys(objectIn(echo)).join() !== 'received') return echo;
  return partsRead(workflow.snapshot.workflow, at.step)
    .filter((path) => path && !/^received\b/.test(path))
    .reduce((whole, path) => withValueAt(whole, path.split('.'), `(simulated ${path})`), echo);
}

/** A call happened, but its reply was lost. Later steps would go on with holes, so a person looks up what they read. */
export async function askForLostReply(tool: string, { turn: { journal, workflow }, at }: StepRun): Progress {
  const own = journal.children(at.id);
  let output: unknown = null;
  for (const [index, path] of partsRead(workflow.snapshot.workflow, at.step).entries()) {
    const answer = eventsOf(own, 'answer')[index];
    if (!answer) {
      const text = `The reply of “${tool}” was lost, and the rest of the run needs it. What was ${path ? `its “${path}”` : 'it'}?`;
      if (!eventsOf(own, 'question')[index]) journal.append(at.id, { type: 'question', text });
      return WAITING;
    }
    const value = /^\s*[[{]/.test(answer.text) ? jsonOrText(answer.text) : answer.text;
    output = withValueAt(output, path ? path.split('.') : [], value);
  }
  return { output };
}
