import { allCells } from '#shared/evals/measurements.ts';
import type { EvalRun } from '#shared/evals/run.ts';
import type { CaseArm, CaseFilter, Outcome } from '#shared/evals/trial.ts';
import { casePage, trialDetail } from '../../evals/cases.ts';
import type { Studio } from '../../studio/studio.ts';
import type { Example } from './html/eval-page.ts';

const MAX_EXAMPLES = 12;
const PER_HARM = 2;

/** The cases that harmful bundles flipped, worst harm first, then one case of each other suite: a failing one if any. */
export function examplesOf(studio: Studio, run: EvalRun): Example[] {
  const cases = (suite: string, filter: CaseFilter, limit: number, removed?: string[]) =>
    casePage(studio, { run: run.id, suite, removed, filter, offset: 0, limit }).rows;
  const trialOf = (arm: CaseArm | undefined, wanted: Outcome) => {
    const trial = arm?.trials.find(({ outcome }) => outcome === wanted) ?? arm?.trials[0];
    return trial ? [trial.id] : [];
  };

  const harms = allCells(run)
    .filter(({ finding }) => finding === 'harms')
    .sort((a, b) => (a.effect ?? 0) - (b.effect ?? 0));
  const flipped = harms.flatMap(({ suite, removed }) =>
    cases(suite, 'flipped', PER_HARM, removed).map((row) => [
      ...trialOf(row.with, 'fail'),
      ...trialOf(row.without, 'pass'),
    ]),
  );
  const others = run.suites
    .filter(({ bundle }) => !harms.some(({ suite }) => suite === bundle))
    .sort((a, b) => (a.score ?? 0) - (b.score ?? 0))
    .map(({ bundle }) => trialOf((cases(bundle, 'failing', 1)[0] ?? cases(bundle, 'all', 1)[0])?.with, 'fail'));

  return [...flipped, ...others].slice(0, MAX_EXAMPLES).flatMap((ids): Example[] => {
    const [first, ...rest] = ids.map((id) => trialDetail(studio, id));
    return first ? [[first, ...rest]] : [];
  });
}
