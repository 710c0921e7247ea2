import type { FixSuite } from '#shared/evals/blame.ts';
import type { ContenderResult } from '#shared/evals/compare.ts';
import { formatCost, formatPercent, listAll } from '#shared/format.ts';
import { range, type TrialLog, type Variant, WHOLE } from '../plans/trials.ts';
import type { FrozenSuite, JobSpec, Results } from '../store/job-types.ts';
import { pairedDifferences, testFamily } from './paired.ts';
import { meanMetrics, measureSuite, type ScoredTrial, scoreOfArm } from './suites.ts';

/** In a comparison or a tried fix, a variant is a whole subject. */
export function subjectVariant(at: number): Variant {
  return at === 0 ? WHOLE : `@${at}`;
}

export function designOf({ id, cases, threshold }: FrozenSuite) {
  return { id, cases: cases.length, threshold };
}

function armOf(log: TrialLog, subject: number, suites: FrozenSuite[]) {
  return suites.flatMap(({ id, cases }) => log.arm(subjectVariant(subject), id, range(cases.length)));
}

/** Each label says only what sets its contender apart. */
export function contenderLabels({ subjects }: Pick<JobSpec, 'subjects'>): string[] {
  const facets = subjects.map(({ snapshot, model }) => [
    snapshot.config.name,
    model.ref,
    model.reasoning ?? 'default reasoning',
  ]);
  const differs = (at: number) => new Set(facets.map((facet) => facet[at])).size > 1;
  return facets.map((facet) => facet.filter((_, at) => differs(at)).join(' · ') || (facet[0] ?? ''));
}

function comparisonSentence(contenders: ContenderResult[], cheapest?: ContenderResult): string {
  const passing = contenders.filter(({ passes }) => passes);
  const open = contenders.filter(
    ({ passes, dryRun, suites }) =>
      !passes && !dryRun && suites.every(({ bounds, threshold }) => bounds[1] >= threshold),
  );
  const undecided =
    open.length > 0 ? ` Trials with no result leave ${listAll(open.map(({ label }) => label))} undecided.` : '';
  if (passing.length === 0) return undecided.trim() || 'None of them meets every threshold.';
  const unpriced = passing.filter(({ metrics }) => metrics.cost === null).map(({ label }) => label);
  const aside = unpriced.length > 0 ? `Passing with no known price: ${unpriced.join(', ')}.` : '';
  if (!cheapest) return aside + undecided;
  const figures = `${formatPercent(cheapest.score)} at ${formatCost(cheapest.metrics.cost)} a trial`;
  return `${cheapest.label} is the cheapest that passes: ${figures}. ${aside}`.trim() + undecided;
}

export function measureContenders(spec: JobSpec, log: TrialLog<ScoredTrial>, isDone: boolean): Results['compare'] {
  const labels = contenderLabels(spec);
  const first = armOf(log, 0, spec.suites);
  const tests = testFamily(
    range(spec.subjects.length - 1, 1).map((at) => ({
      differences: pairedDifferences(armOf(log, at, spec.suites), first),
    })),
  );
  const contenders = spec.subjects.map(({ snapshot, model }, at): ContenderResult => {
    const suites = spec.suites.map((suite) => measureSuite(log, designOf(suite), subjectVariant(at)));
    const { score, interval } = scoreOfArm(armOf(log, at, spec.suites));
    const holds = suites.every((suite) => suite.score !== null && suite.bounds[0] >= suite.threshold);
    return {
      label: labels[at] ?? '',
      agent: snapshot.config.agent,
      model: model.ref,
      reasoning: model.reasoning,
      dryRun: model.dryRun,
      score,
      interval,
      passes: isDone && holds && !model.dryRun,
      metrics: meanMetrics(spec.suites.flatMap(({ id }) => log.all(subjectVariant(at), id))),
      suites,
      versusFirst: tests[at - 1]?.difference ?? null,
    };
  });
  const [cheapest] = contenders
    .filter(({ passes, metrics }) => passes && metrics.cost !== null)
    .sort((a, b) => (a.metrics.cost ?? 0) - (b.metrics.cost ?? 0));
  return {
    contenders,
    cheapest: cheapest ? contenders.indexOf(cheapest) : null,
    sentence: isDone ? comparisonSentence(contenders, cheapest) : null,
  };
}

function fixSentence([target, ...others]: FixSuite[]): string | null {
  if (!target) return null;
  const move = ({ name, before, after }: FixSuite) =>
    `${name} goes from ${formatPercent(before)} to ${formatPercent(after)}`;
  const isBroken = ({ change, before, after, threshold }: FixSuite) =>
    change.finding === 'harms' || ((before ?? 0) >= threshold && after !== null && after < threshold);
  const broken = others.filter(isBroken);
  const doubt = target.change.finding === 'unclear' && target.before !== target.after ? ', which could be chance' : '';
  if (broken.length > 0) return `${move(target)}${doubt}, but ${broken.map(move).join(' and ')}.`;
  return `${move(target)}${doubt}.${others.length > 0 ? ' No other suite is seen to suffer.' : ''}`;
}

export function measureFix(spec: JobSpec, log: TrialLog, isDone: boolean): Results['fix'] {
  const members = spec.suites.map((suite) => {
    const before = armOf(log, 0, [suite]);
    const after = armOf(log, 1, [suite]);
    return { suite, before, after, differences: pairedDifferences(after, before) };
  });
  const suites = testFamily(members).map(({ suite: { id, threshold }, before, after, difference }) => ({
    suite: id,
    name: spec.names[id] ?? id,
    threshold,
    before: scoreOfArm(before).score,
    after: scoreOfArm(after).score,
    change: difference,
  }));
  return { suites, sentence: isDone ? fixSentence(suites) : null };
}
