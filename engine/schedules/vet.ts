import { StudioError } from '#shared/errors.ts';
import type { Release } from '#shared/evals/release.ts';
import { subjectKey, subjectRef } from '#shared/evals/subject.ts';
import { subjectConfig } from '#shared/evals/subjects.ts';
import { requireSchedulableInputs } from '#shared/schedules/inputs.ts';
import { type Schedule, scheduledObject } from '#shared/schedules/schedule.ts';
import { modelConfigs } from '#shared/workflows/config.ts';
import type { Problem, Workspace } from '#shared/workspace/workspace.ts';
import type { Studio } from '../studio/studio.ts';
import { fileProblem } from '../workspace/file-fault.ts';
import { workspaceOf } from '../workspace/workspace.ts';
import { readScheduleFiles, schedulePath } from './files.ts';

export function missingTarget(workspace: Workspace, schedule: Schedule): string | null {
  const { kind, id } = scheduledObject(schedule);
  const has = (objects: { id: string }[]) => objects.some((each) => each.id === id);
  if (has(kind === 'workflow' ? workspace.workflows : workspace.agents)) return null;
  const advice = has(workspace.workflows)
    ? ` For the workflow, write “${schedule.eval ? 'eval: workflow:' : 'workflow: '}${id}”.`
    : '';
  return `There is no ${kind} “${id}”.${advice}`;
}

export async function releaseToCheck(studio: Studio, { eval: subject = '', of }: Schedule): Promise<Release> {
  const { latestRelease, readRelease } = await import('../evals/releases/files.ts');
  const release = await (typeof of === 'number' ? readRelease(studio, subject, of) : latestRelease(studio, subject));
  if (release) return release;
  const { id } = subjectRef(subject);
  throw new StudioError('invalid', `“${id}” has no release to check. Release it first, or evaluate its draft.`);
}

export function scheduleWarnings(studio: Studio, workspace: Workspace): Problem[] {
  return readScheduleFiles(studio).flatMap(({ id, schedule, problems }) => {
    const missing = schedule && missingTarget(workspace, schedule);
    return missing
      ? fileProblem(schedulePath(id), 'schedule', missing)
      : problems.map((each) => ({ ...each, kind: 'schedule' }));
  });
}

/** What would otherwise show only when it is due and nobody is there. */
export async function targetProblem(studio: Studio, schedule: Schedule): Promise<string | null> {
  const workspace = await workspaceOf(studio).load();
  const missing = missingTarget(workspace, schedule);
  if (missing) return missing;
  const workflow = workspace.workflows.find((each) => each.id === schedule.workflow);
  // They throw, naming the input that is missing or of the wrong type, or the release.
  if (workflow) requireSchedulableInputs(workflow, schedule.inputs);
  const release = schedule.eval && schedule.of !== 'draft' ? await releaseToCheck(studio, schedule) : undefined;
  if (schedule.cap.cost === undefined) return null;
  const [{ chooseModel }, { capProblem }] = await Promise.all([
    import('#runtime/models/choose.ts'),
    import('#runtime/models/spending.ts'),
  ]);
  const config = release?.config ?? subjectConfig(workspace, subjectKey(scheduledObject(schedule)));
  const models = await Promise.all(modelConfigs(config).map(({ model }) => chooseModel(studio.host, model)));
  return capProblem(schedule.cap, models) ?? null;
}
