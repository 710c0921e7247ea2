import { shorten } from '#shared/format.ts';
import { type Firing, type Schedule, scheduledObject } from '#shared/schedules/schedule.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';
import type { Route } from '../client/route.ts';
import type { Tone } from '../ui/tone.ts';
import { nameOf } from '../workspace/useWorkspace.ts';

export const STATUSES: Record<Firing['status'], { label: string; tone: Tone }> = {
  running: { label: 'Running', tone: 'accent' },
  completed: { label: 'Done', tone: 'success' },
  waiting: { label: 'Waiting', tone: 'accent' },
  drifted: { label: 'Drifted', tone: 'danger' },
  failed: { label: 'Failed', tone: 'danger' },
  interrupted: { label: 'Interrupted', tone: 'warning' },
  cancelled: { label: 'Stopped', tone: 'neutral' },
  missed: { label: 'Missed', tone: 'warning' },
};

export function targetName(workspace: Workspace, schedule: Schedule): string {
  return nameOf(workspace, scheduledObject(schedule));
}

export function scheduleTitle(workspace: Workspace, schedule: Schedule): string {
  const name = targetName(workspace, schedule);
  if (schedule.name) return schedule.name;
  if (typeof schedule.of === 'number') return `Drift check of ${name}, release ${schedule.of}`;
  if (schedule.eval) return schedule.of === 'draft' ? `Eval of ${name}` : `Drift check of ${name}`;
  return schedule.message ? `${name}: ${shorten(schedule.message, 60)}` : name;
}

export function runRoute(schedule: Schedule, run: string): Route {
  if (schedule.workflow)
    return { screen: 'editor', target: { kind: 'workflow', id: schedule.workflow }, tab: 'runs', run };
  if (schedule.eval && schedule.of !== 'draft') return { screen: 'evals', agent: schedule.eval, tab: 'releases' };
  return schedule.eval ? { screen: 'evals', agent: schedule.eval, run } : { screen: 'threads', thread: run };
}
