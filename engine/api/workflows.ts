import { watchOtherProcesses } from '../jobs/control.ts';
import { listRuns, readRun } from '../workflows/store.ts';
import { holdUps } from '../workflows/waker.ts';
import { os } from './base.ts';

const api = os.workflows;

/** The canvas lists runs, and must not wait for the agent SDK. */
const runs = () => import('../workflows/runs.ts');

export default api.router({
  start: api.start.handler(async ({ context, input }) => {
    const files = input.files?.map(({ base64, ...file }) => ({ ...file, content: Buffer.from(base64, 'base64') }));
    const { id } = await (await runs()).startWorkflow(context.studio, { ...input, files });
    return { id };
  }),
  runs: api.runs.handler(({ context: { studio }, input }) => {
    watchOtherProcesses(studio);
    return listRuns(studio, input.workflow);
  }),
  run: api.run.handler(({ context: { studio }, input: { id } }) => {
    watchOtherProcesses(studio);
    return { ...readRun(studio, id), holdUp: holdUps(studio).get(id)?.message };
  }),
  respond: api.respond.handler(async ({ context, input: { id, ...response } }) => {
    await (await runs()).respondToRun(context.studio, id, response);
  }),
  sendEvent: api.sendEvent.handler(async ({ context, input: { id, ...event } }) => {
    await (await runs()).sendEvent(context.studio, id, event);
  }),
});
