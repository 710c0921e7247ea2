import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '#runtime/host/host.ts';
import { secretsOf } from '#runtime/host/secrets.ts';
import { TICK_MS } from '#runtime/state/scheduler.ts';
import { messageOf } from '#shared/errors.ts';
import { paths } from '#shared/workspace/paths.ts';
import { workspacePlace } from '../store/place.ts';
import { Studio } from '../studio/studio.ts';

type Log = (line: string) => void;

/** Read-only, since a release's folder may be, and without the engine. */
function hasScheduleOn(host: Host, root: string): boolean {
  const file = join(root, paths.state);
  if (!existsSync(file)) return false;
  const db = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(file, { readOnly: true, timeout: 100 });
  try {
    const query = `SELECT 1 FROM schedules WHERE place = ? AND (next IS NOT NULL
      OR EXISTS (SELECT 1 FROM firings WHERE firings.schedule = id AND status IN ('running', 'waiting', 'interrupted')))`;
    return db.prepare(query).get(workspacePlace(host, root)) !== undefined;
  } finally {
    db.close();
  }
}

/**
 * Runs the switched-on schedules of a hosted release's workspace, as the app would. The engine loads only once there
 * is one. Gives what looks for due ones, which a timer calls until the host closes.
 */
export function runSchedulesBesideHost(host: Host, root: string, write: Log): () => Promise<void> {
  const log: Log = (line) => write(secretsOf(host).redact(line));
  // `--trust` was given for the release, and not for whatever the draft has become.
  const studio = new Studio(host, root, false);
  let opening: Promise<{ tick(): void }> | undefined;
  let isClosed = false;
  let lastFault: string | undefined;

  async function open() {
    const [{ outcomeListeners, studioScheduler }, { keepWorkflowsGoing }] = await Promise.all([
      import('./schedules.ts'),
      import('../workflows/waker.ts'),
    ]);
    log(`The schedules that are switched on in ${studio.root} run here too.`);
    // An answer is for its thread, and not for a server's log.
    outcomeListeners(studio).add((id, { status, text = '' }) =>
      log(`Schedule ${id}: ${status}. ${status === 'completed' ? '' : text}`.trim()),
    );
    keepWorkflowsGoing(studio);
    return studioScheduler(studio);
  }

  async function look(): Promise<void> {
    try {
      if (!opening && !hasScheduleOn(host, root)) return;
      const scheduler = await (opening ??= open());
      if (!isClosed) scheduler.tick();
    } catch (error) {
      const fault = messageOf(error);
      if (fault !== lastFault) log(`The workspace’s schedules cannot run just now. ${(lastFault = fault)}`);
    }
  }

  const timer = setInterval(() => void look(), TICK_MS).unref();
  host.onClose(async () => {
    isClosed = true;
    clearInterval(timer);
    await Promise.allSettled([opening]);
    await studio.close();
  });
  return look;
}
