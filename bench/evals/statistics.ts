import { bisect } from '#engine/evals/plans/bisect.ts';
import { runPlan } from '#engine/evals/plans/plan.ts';
import { range } from '#engine/evals/plans/trials.ts';
import { measureEffects } from '#engine/evals/statistics/effects.ts';
import { mean } from '#engine/evals/statistics/intervals.ts';
import type { Plan } from '#shared/evals/measurements.ts';
import {
  plantedHarm,
  plantedParts,
  simulatedDesign,
  simulatedLab,
  simulatedModel,
  type World,
} from '#testing/simulated-trials.ts';
import type { Row } from './row.ts';

const BUNDLES = 8;
const CASES = 25;
const SENTENCES = 16;
const HARM = 0.35;
const SEEDS = range(200, 1);

const percent = (share: number) => `${(share * 100).toFixed(1)}%`;
const average = <T>(items: T[], of: (item: T) => number | boolean) => mean(items.map((item) => Number(of(item)))) ?? 0;

async function simulate(plan: Plan, world: Omit<World, 'seed' | 'harm'>, points: number) {
  const runs = [];
  for (const seed of SEEDS) {
    const design = simulatedDesign(plan, BUNDLES, CASES);
    const guilty = `b${seed % BUNDLES}`;
    const victim = `b${(seed + 1 + (seed % (BUNDLES - 1))) % BUNDLES}`;
    const lab = simulatedLab(simulatedModel({ ...world, seed, harm: plantedHarm([guilty], victim, points) }));
    await runPlan(design, lab);
    const harms = measureEffects(design, lab.log).effects.filter(({ finding }) => finding === 'harms');
    const found = harms.some(({ removed, suite }) => points > 0 && removed === guilty && suite === victim);
    runs.push({ found, accused: harms.length > Number(found), trials: lab.trials });
  }
  return runs;
}

export async function detectionRows(): Promise<Row[]> {
  const quick = await simulate('quick', {}, HARM);
  const full = await simulate('full', {}, HARM);
  const found = average(quick, (run) => run.found);
  const deterministic = average(await simulate('quick', { flips: 0 }, HARM), (run) => run.found);
  const quickTrials = average(quick, (run) => run.trials);
  const fullTrials = average(full, (run) => run.trials);
  return [
    {
      measure: `quick finds a planted 35-point harm (${SEEDS.length} workspaces)`,
      result: `${percent(found)} (full: ${percent(average(full, (run) => run.found))}; on a deterministic model: ${percent(deterministic)})`,
      target: '90% or more',
      met: found >= 0.9,
    },
    {
      measure: 'Trials of quick against full',
      result: `${(quickTrials / fullTrials).toFixed(3)} (${Math.round(quickTrials)} of ${fullTrials})`,
      target: '0.25 or less',
      met: quickTrials / fullTrials <= 0.25,
    },
  ];
}

export async function accusationRows(): Promise<Row[]> {
  const rows: Row[] = [];
  const models = { noisy: undefined, deterministic: 0, '1% of trials flip': 0.01, '10% of trials flip': 0.1 };
  for (const [name, flips] of Object.entries(models)) {
    const rate = async (plan: Plan, points: number) =>
      average(await simulate(plan, { flips }, points), (run) => run.accused);
    const rates = [await rate('quick', 0), await rate('quick', HARM), await rate('full', 0)];
    rows.push({
      measure: `Accuses an innocent bundle: ${name}`,
      result: ['quick', 'beside a harm', 'full'].map((label, at) => `${label} ${percent(rates[at] ?? 1)}`).join(', '),
      target: '5% or fewer',
      met: Math.max(...rates) <= 0.05,
    });
  }
  return rows;
}

export async function blameRows(): Promise<Row[]> {
  const runs = [];
  for (const seed of SEEDS) {
    const guilty = seed % SENTENCES;
    const lab = simulatedLab(simulatedModel({ seed, harm: plantedParts('b0', [guilty], HARM) }));
    const { parts, confirmed } = await bisect(
      { bundle: 'b0', suite: 'b1', cases: CASES, parts: SENTENCES },
      lab,
      () => {},
    );
    const right = confirmed && parts.join() === String(guilty);
    runs.push({ right, wrong: confirmed && !right, trials: lab.trials });
  }
  const inBudget = average(runs, ({ right, trials }) => right && trials <= 600);
  const right = average(runs, (run) => run.right);
  const wrong = average(runs, (run) => run.wrong);
  return [
    {
      measure: `Blame among ${SENTENCES} sentences: right within 600 trials`,
      result: `${percent(inBudget)} (right ${percent(right)}, wrong ${percent(wrong)}, mean ${Math.round(average(runs, (run) => run.trials))} trials)`,
      target: '90% or more',
      met: inBudget >= 0.9,
    },
  ];
}
