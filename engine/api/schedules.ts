import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SCHEDULES_FOLDER } from '#shared/schedules/schedule.ts';
import { existingState } from '../store/state.ts';
import { os } from './base.ts';

// Every window asks for two of these at its start, which must load nothing in a workspace with no schedule.
const schedules = () => import('../schedules/schedules.ts');
const kept = () => import('#runtime/state/schedules.ts');

const PREVIEWED = 2;

export default os.schedules.router({
  list: os.schedules.list.handler(async ({ context }) => (await schedules()).listSchedules(context.studio)),
  exist: os.schedules.exist.handler(async ({ context: { studio } }) => {
    const mayHave = existingState(studio) !== undefined || existsSync(join(studio.root, SCHEDULES_FOLDER));
    return mayHave && (await (await schedules()).listSchedules(studio)).length > 0;
  }),
  alerts: os.schedules.alerts.handler(async ({ context }) => {
    const state = existingState(context.studio);
    return state ? (await kept()).unseenFirings(state) : [];
  }),
  dismissAlerts: os.schedules.dismissAlerts.handler(async ({ context }) => {
    const state = existingState(context.studio);
    if (state) (await kept()).markFiringsSeen(state);
  }),
  preview: os.schedules.preview.handler(async ({ input }) => {
    const { dueTimes } = await import('#runtime/state/times.ts');
    return [...dueTimes(input, Date.now()).take(PREVIEWED)];
  }),
  save: os.schedules.save.handler(async ({ context, input }) =>
    (await schedules()).saveSchedule(context.studio, input.schedule, input.old),
  ),
  switch: os.schedules.switch.handler(async ({ context, input: { id, shown, isOn } }) =>
    (await schedules()).switchSchedule(context.studio, id, shown, isOn),
  ),
  runNow: os.schedules.runNow.handler(async ({ context, input }) =>
    (await schedules()).runScheduleNow(context.studio, input.id, input.shown),
  ),
  remove: os.schedules.remove.handler(async ({ context, input }) =>
    (await schedules()).deleteSchedule(context.studio, input.id),
  ),
});
