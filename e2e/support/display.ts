import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { findOnPath } from '../../scripts/test-hosts.ts';

/** Gives this worker a virtual display of its own, where there is Xvfb. On a shared one, windows take each other's focus. */
export async function withOwnDisplay(work: () => Promise<void>): Promise<void> {
  const xvfb = findOnPath('Xvfb');
  if (!xvfb) return work();
  const server = spawn(xvfb, ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp', '-noreset'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(20_000) });
  process.env.DISPLAY = `:${parseInt(number)}`;
  delete process.env.WAYLAND_DISPLAY;
  try {
    await work();
  } finally {
    server.kill();
  }
}
