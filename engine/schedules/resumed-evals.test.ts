import { expect, test } from 'vitest';
import { settableClock } from '#testing/clock.ts';
import { defined } from '#testing/defined.ts';
import { evalStudio, oneBundle, plainCases } from '#testing/evals.ts';
import { jobsOf } from '../evals/store/jobs.ts';
import { studioScheduler } from './schedules.ts';

test.each([
  ['release', 'recheck', { status: 'drifted', text: expect.stringContaining('Release 1 has drifted') as string }],
  ['draft', 'eval', { status: 'failed', text: expect.not.stringContaining('cap of') as string }],
] as const)(
  'an eval of the %s that stopped at its cap and was resumed by hand tells what it finds',
  async (of, kind, told) => {
    let answer = 'right';
    const clock = settableClock('2027-01-01T08:00Z');
    const { api, studio, evals, evaluate } = await evalStudio(oneBundle(plainCases('tax', 8)), () => answer, { clock });
    await evaluate();
    await evals.release({ agent: 'assistant' });
    const when = { repeat: 'daily', time: '09:00', zone: 'UTC' } as const;
    await api.schedules.save({ schedule: { eval: 'assistant', of, when, cap: { tokens: 200 } } });
    const alerts = async () => {
      studioScheduler(studio).tick();
      await studioScheduler(studio).idle();
      return api.schedules.alerts();
    };
    answer = 'wrong';
    clock.set('2027-01-01T09:00Z');
    expect((await alerts())[0]?.text).toContain('cap of');
    await api.schedules.dismissAlerts();

    const { id } = defined(jobsOf(studio).list(kind, 'assistant')[0]).job;
    await api.jobs.resume({ id, cap: { tokens: 1_000_000 } });
    await expect.poll(() => jobsOf(studio).get(id).job.status, { timeout: 20_000 }).toBe('completed');
    await expect.poll(alerts, { timeout: 5000 }).toMatchObject([told]);
    await api.schedules.dismissAlerts();
    expect(await alerts()).toEqual([]);
  },
);
