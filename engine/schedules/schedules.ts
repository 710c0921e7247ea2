import { service } from '#runtime/base/scope.ts';
import { Scheduler } from '#runtime/state/scheduler.ts';
import {
  findSchedule,
  keepSchedule,
  type KeptSchedule,
  latestFirings,
  removeSchedule,
  requireFuture,
  selectSchedules,
} from '#runtime/state/schedules.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import { freshName } from '#shared/fresh-name.ts';
import { isSame } from '#shared/merge/items.ts';
import { type Firing, type Schedule, scheduledObject, type ScheduleView } from '#shared/schedules/schedule.ts';
import { existingState, studioState } from '../store/state.ts';
import type { Studio } from '../studio/studio.ts';
import { workspaceOf } from '../workspace/workspace.ts';
import { readScheduleFile, readScheduleFiles, schedulePath, writeScheduleFile } from './files.ts';
import { presentOutcome } from './outcomes.ts';
import { missingTarget, targetProblem } from './vet.ts';

const CHANGED = 'Its file was changed or removed after it was switched on, so it did not run.';

/** Whoever has no screen to show how runs ended. */
export const outcomeListeners = service((_studio: Studio) => new Set<(id: string, firing: Firing) => void>());

export const studioScheduler = service((studio: Studio) => {
  const state = studioState(studio);
  const scheduler = new Scheduler(state, {
    async run(kept, started) {
      // What came with a `git pull` has not been agreed to.
      if (!kept.origin && !isSame(kept.schedule, readScheduleFile(studio, kept.id).schedule)) {
        keepSchedule(state, kept.id, kept.schedule, false);
        return { status: 'missed', text: CHANGED };
      }
      return (await import('./start.ts')).startScheduled(studio, kept, started);
    },
    follow: ({ schedule }, run) => presentOutcome(studio, schedule, run),
    onOutcome: ({ id }, firing) => outcomeListeners(studio).forEach((listener) => listener(id, firing)),
    onError: (error) => console.error(`Schedules cannot run. ${messageOf(error)}`),
  });
  studio.onClose(() => scheduler.interrupt());
  return scheduler;
});

function stateFor(kept: KeptSchedule | undefined, schedule: Schedule | null): ScheduleView['state'] {
  if (!kept) return 'off';
  if (!isSame(kept.schedule, schedule)) return 'changed';
  return kept.next === null ? 'over' : kept.isOn ? 'on' : 'off';
}

export async function listSchedules(studio: Studio): Promise<ScheduleView[]> {
  const state = existingState(studio);
  const all = state ? selectSchedules(state) : [];
  const followUps = all.filter(({ origin }) => origin).map(({ id, schedule }) => ({ id, schedule, problems: [] }));
  const workspace = await workspaceOf(studio).load();
  return [...readScheduleFiles(studio), ...followUps.reverse()].map(({ id, schedule, problems }) => {
    const kept = all.find((each) => each.id === id);
    const now = stateFor(kept, schedule);
    return {
      id,
      schedule,
      problem: schedule && missingTarget(workspace, schedule),
      faults: problems,
      origin: kept?.origin ?? null,
      state: now,
      next: now === 'on' ? (kept?.next ?? null) : null,
      firings: state ? latestFirings(state, id) : [],
    };
  });
}

/** `shown` is what the person had on screen: a file that has changed since is not what they agreed to. */
function requireCurrent(studio: Studio, id: string, shown: Schedule): KeptSchedule | undefined {
  const kept = findSchedule(studioState(studio), id);
  const current = kept?.origin ? kept.schedule : readScheduleFile(studio, id).schedule;
  if (isSame(current, shown)) return kept;
  throw new StudioError('conflict', 'This schedule has changed meanwhile. Look at it again.');
}

async function requireRunnable(studio: Studio, schedule: Schedule): Promise<void> {
  requireFuture(schedule, studioState(studio).clock.now());
  const problem = await targetProblem(studio, schedule);
  if (problem) throw new StudioError('invalid', problem);
}

export async function switchSchedule(studio: Studio, id: string, shown: Schedule, isOn: boolean): Promise<void> {
  if (isOn) await requireRunnable(studio, shown);
  requireCurrent(studio, id, shown);
  keepSchedule(studioState(studio), id, shown, isOn);
}

/** A new one is switched on. An edited one stays as it was. */
export async function saveSchedule(studio: Studio, schedule: Schedule, old?: { id: string; shown: Schedule }) {
  await requireRunnable(studio, schedule);
  const kept = old && requireCurrent(studio, old.id, old.shown);
  const { id: target } = scheduledObject(schedule);
  const taken = readScheduleFiles(studio).map(({ id }) => id);
  const id = old?.id ?? freshName(schedule.eval ? `${target}-eval` : target, taken);
  const state = studioState(studio);
  const saved = kept?.origin ? schedule : await writeScheduleFile(studio, id, schedule);
  if (!old) removeSchedule(state, id);
  keepSchedule(state, id, saved, !old || Boolean(kept?.isOn));
  return { id };
}

export function runScheduleNow(studio: Studio, id: string, shown: Schedule): void {
  const state = studioState(studio);
  const before = requireCurrent(studio, id, shown);
  if (!before || !isSame(before.schedule, shown)) keepSchedule(state, id, shown, false);
  const kept = findSchedule(state, id);
  if (kept) studioScheduler(studio).runNow(kept);
}

export async function deleteSchedule(studio: Studio, id: string): Promise<void> {
  const state = studioState(studio);
  if (!findSchedule(state, id)?.origin) {
    await workspaceOf(studio).edit('Delete a schedule', [{ op: 'remove-file', path: schedulePath(id) }]);
  }
  removeSchedule(state, id);
}
