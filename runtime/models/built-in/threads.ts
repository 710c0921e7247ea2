import { cpus } from 'node:os';

const SHORTEST_SAMPLE_MS = 250;
/** The share of a core that others may use while it still counts as free. */
const SLACK = 0.35;

interface CpuSample {
  cores: number;
  /** Milliseconds of processor time that all other programs have used. */
  others: number;
}

function sampleCpu(): CpuSample {
  const cores = cpus();
  const busy = cores.reduce((sum, { times }) => sum + times.user + times.nice + times.sys + times.irq, 0);
  const { user, system } = process.cpuUsage();
  return { cores: cores.length, others: busy - (user + system) / 1000 };
}

/**
 * llama.cpp's threads spin while they wait for each other, so one that has to share its core holds up all the rest.
 * The function that this returns says how many to use now: as many as other programs have lately left cores free.
 */
export function watchFreeCores(sample = sampleCpu, clock = () => performance.now()): (most: number) => number {
  let last = { ...sample(), at: clock() };
  let free = Infinity;
  return (most) => {
    if (clock() - last.at >= SHORTEST_SAMPLE_MS) {
      const now = { ...sample(), at: clock() };
      if (now.cores > 0) free = Math.floor(now.cores - (now.others - last.others) / (now.at - last.at) + SLACK);
      last = now;
    }
    return Math.max(1, Math.min(most, free));
  };
}
