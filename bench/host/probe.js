// Preloaded into each server. It answers a message with the CPU time so far and, if asked, the memory after a collection.
import process from 'node:process';

process.on('message', (wanted) => {
  const { user, system } = process.cpuUsage();
  if (wanted === 'memory') globalThis.gc?.();
  const { heapUsed, external, rss } = process.memoryUsage();
  process.send?.({
    cpuMs: (user + system) / 1000,
    liveMiB: (heapUsed + external) / 2 ** 20,
    residentMiB: rss / 2 ** 20,
  });
});
process.on('disconnect', () => process.exit());
