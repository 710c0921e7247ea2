import { describe, expect, it } from 'vitest';
import {
  plantedBreaks,
  plantedHarm,
  plantedParts,
  simulatedDesign,
  simulatedLab,
  simulatedModel,
  type World,
} from '#testing/simulated-trials.ts';
import { measureEffects } from '../statistics/effects.ts';
import { bisect } from './bisect.ts';
import { coveringRows } from './covering-array.ts';
import { forecastTrials, runPlan } from './plan.ts';
import { type Design, range, type TrialSpec, WHOLE } from './trials.ts';

async function harmsFound(design: Design, world: World) {
  const lab = simulatedLab(simulatedModel(world));
  await runPlan(design, lab);
  const { effects, groups } = measureEffects(design, lab.log);
  const harms = [...effects, ...groups].filter(({ finding }) => finding === 'harms');
  return { harms: harms.map(({ removed, suite }) => `${String(removed)} on ${suite}`), trials: lab.trials };
}

describe('the quick plan', () => {
  const design = simulatedDesign('quick', 8, 25);

  it('finds a planted harm in a noisy model, within its forecast', async () => {
    const runs = [];
    for (const seed of range(10)) runs.push(await harmsFound(design, { seed, harm: plantedHarm(['b2'], 'b5', 0.35) }));
    expect(runs.filter(({ harms }) => harms.join() === 'b2 on b5').length).toBeGreaterThanOrEqual(9);
    expect(Math.max(...runs.map(({ trials }) => trials))).toBeLessThanOrEqual(forecastTrials(design).most);
  });

  it('accuses nobody of a deterministic model’s luck', async () => {
    for (const seed of range(20)) expect((await harmsFound(design, { seed, flips: 0 })).harms).toEqual([]);
  });

  it('goes on past three cells while it keeps finding harms', async () => {
    const harm = (spec: TrialSpec) => (spec.variant !== 'b0' && spec.suite > 'b2' ? 0.7 : 0);
    expect((await harmsFound(design, { seed: 1, harm })).harms).toHaveLength(5);
  });

  it('rests no figure on the failing cases alone', async () => {
    const small = simulatedDesign('quick', 2, 10);
    const lab = simulatedLab(({ variant, case: at }) => (at < 3 === (variant === WHOLE) ? 'fail' : 'pass'));
    await runPlan(small, lab);
    const cross = measureEffects(small, lab.log).effects.filter(({ removed, suite }) => removed !== suite);
    expect(new Set(cross.map(({ finding, effect }) => `${finding} ${effect}`))).toEqual(new Set(['unclear 0.4']));
  });

  it.each([undefined, 0])('names the bundle behind 8 broken cases of 25 (flips: %s)', async (flips) => {
    for (const seed of range(5)) {
      const { harms } = await harmsFound(design, { seed, flips, breaks: plantedBreaks(['b2'], 'b5', 8) });
      expect(harms).toEqual(['b2 on b5']);
    }
  });

  it('confirms a drop to nothing in under half of the full grid', async () => {
    const lab = simulatedLab((trial) =>
      trial.variant === trial.suite || plantedBreaks(['b0'], 'b1', 9)(trial) ? 'fail' : 'pass',
    );
    const small = simulatedDesign('quick', 3, 9);
    await runPlan(small, lab);
    expect(measureEffects(small, lab.log).effects).toContainEqual(
      expect.objectContaining({ removed: 'b0', suite: 'b1', finding: 'harms' }),
    );
    expect(lab.trials).toBeLessThan((27 * 5 * 3) / 2);
  });

  it('never costs more than the full plan, and its intervals agree with its findings', async () => {
    for (const seed of range(60)) {
      const shape = [1 + (seed % 3), 3 + (seed % 11)] as const;
      const world = { seed, harm: plantedHarm(['b0'], `b${seed % 3}`, 0.3 + (seed % 7) / 10) };
      const quick = { ...simulatedDesign('quick', ...shape), ...(seed % 5 === 0 && { trials: 1 }) };
      const full = { ...simulatedDesign('full', ...shape), ...(seed % 5 === 0 && { trials: 1 }) };
      const lab = simulatedLab(simulatedModel(world));
      await runPlan(quick, lab);
      expect(lab.trials).toBeLessThanOrEqual(forecastTrials(full).most);
      for (const { interval, finding, effect } of measureEffects(quick, lab.log).effects) {
        if (!interval) continue;
        expect(interval[1] < 0 ? 'harms' : interval[0] > 0 ? 'helps' : 'unclear').toBe(finding);
        expect(interval[0] <= effect && effect <= interval[1]).toBe(true);
      }
    }
  });
});

describe('the pairs plan', () => {
  it('finds two bundles that each do the same harm, which leaving one out cannot', async () => {
    const world = { seed: 3, harm: plantedHarm(['b1', 'b4'], 'b0', 0.6) };
    expect((await harmsFound(simulatedDesign('full', 6, 25), world)).harms).toEqual([]);
    expect((await harmsFound(simulatedDesign('pairs', 6, 25), world)).harms).toEqual(['b1,b4 on b0']);
  });

  it.each([2, 5, 35])('shows every two of %i bundles in all four states, in 8 rows or fewer', (count) => {
    const ids = range(count).map(String);
    const rows = [[], ...coveringRows(ids)];
    const states = (a: string, b: string) => new Set(rows.map((row) => `${row.includes(a)} ${row.includes(b)}`)).size;
    expect(new Set(ids.flatMap((a, at) => ids.slice(at + 1).map((b) => states(a, b))))).toEqual(new Set([4]));
    expect(rows.length).toBeLessThanOrEqual(8);
  });
});

describe('bisection', () => {
  async function blamed(world: World, cases = 25) {
    const lab = simulatedLab(simulatedModel(world));
    const found = await bisect({ bundle: 'b0', suite: 'b1', cases, parts: 16 }, lab, () => {});
    return { ...found, trials: lab.trials };
  }

  it('finds the guilty part wherever it stands', async () => {
    for (const part of range(16)) {
      expect(await blamed({ seed: part, harm: plantedParts('b0', [part], 0.35) })).toMatchObject({
        parts: [part],
        confirmed: true,
      });
    }
  });

  it('finds the part behind three broken cases', async () => {
    const lab = simulatedLab((trial) => (plantedBreaks(['b0'], 'b1', 3, 11)(trial) ? 'fail' : 'pass'));
    expect(await bisect({ bundle: 'b0', suite: 'b1', cases: 20, parts: 16 }, lab, () => {})).toMatchObject({
      parts: [11],
      confirmed: true,
      difference: { effect: -0.15, finding: 'harms' },
    });
  });

  it('confirms nothing in an innocent bundle', async () => {
    for (const seed of range(20)) expect((await blamed({ seed })).confirmed).toBe(false);
  });

  it('costs no more on a huge suite than on a large one', async () => {
    const found = await blamed({ seed: 1, harm: plantedParts('b0', [3], 0.35) }, 10_000);
    expect(found).toMatchObject({ parts: [3], confirmed: true });
    expect(found.trials).toBeLessThan(1500);
  });
});
