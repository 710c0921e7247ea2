import { describe, expect, it } from 'vitest';
import type { Plan } from '#shared/evals/measurements.ts';
import type { Outcome } from '#shared/evals/trial.ts';
import { simulatedDesign } from '#testing/simulated-trials.ts';
import { metricsOf } from './checks/facts.ts';
import { decideGate, type GateInput } from './gate.ts';
import { runPlan } from './plans/plan.ts';
import { TrialLog, type TrialSpec, WHOLE } from './plans/trials.ts';
import { measure, type ReleasedScores } from './statistics/measure.ts';
import type { ScoredTrial } from './statistics/suites.ts';

interface Setup extends Partial<Pick<GateInput, 'dryRun' | 'waivers'>> {
  plan?: Plan;
  cases?: number;
  threshold?: number;
  bundles?: number;
  withoutCases?: string[];
  release?: ReleasedScores;
}

type Outcomes = (trial: TrialSpec) => Outcome;

const facts = metricsOf({ id: '', input: '', expect: [] }, []);

/** The gate of the bundles b0 and b1 and a system prompt. The trials of b1's suite come out as given; the rest pass. */
async function gateOf(outcomeOf: Outcomes, setup: Setup = {}) {
  const {
    plan = 'full',
    cases = 20,
    threshold = 0.8,
    withoutCases = [],
    release = null,
    dryRun = false,
    waivers = [],
  } = setup;
  const design = simulatedDesign(plan, setup.bundles ?? 2, cases);
  for (const suite of design.suites) suite.threshold = threshold;
  const log = new TrialLog<ScoredTrial>();
  const run = async (_stage: string, specs: TrialSpec[]) => {
    for (const spec of specs)
      log.add({ ...spec, id: 0, answers: null, facts, outcome: spec.suite === 'b1' ? outcomeOf(spec) : 'pass' });
  };
  await runPlan(design, { log, run });
  const gate = decideGate({
    measurements: { ...measure(design, log, release, (_suite, at) => `c${at}`), withoutCases, names: {} },
    plan,
    dryRun,
    waivers,
  });
  return { ...gate, summary: [gate.verdict, ...gate.reasons.map(({ id }) => id)].join(' ') };
}

const first =
  (count: number, outcome: Outcome): Outcomes =>
  (trial) =>
    trial.case < count ? outcome : 'pass';
const harmedBy =
  (bundle: string, count: number): Outcomes =>
  (trial) =>
    trial.variant === bundle ? 'pass' : first(count, 'fail')(trial);
const lostWithout =
  (bundle: string, count: number): Outcomes =>
  (trial) =>
    trial.case >= count ? 'pass' : trial.variant === bundle ? 'error' : 'fail';
const released = (score: number | null) => ({ number: 1, suites: [{ id: 'b1', scores: Array(20).fill(score) }] });

describe('the gate', () => {
  it.each<[string, Outcomes, Setup, string]>([
    ['puts Dry run before a failure', () => 'fail', { dryRun: true }, 'inconclusive dry-run'],
    ['passes a score that just meets its threshold', first(4, 'fail'), {}, 'pass'],
    ['fails one just under it', first(5, 'fail'), {}, 'fail threshold:b1'],
    [
      'fails a suite that missing results cannot save',
      (trial) => (trial.case < 5 ? 'fail' : 'error'),
      { plan: 'baseline' },
      'fail threshold:b1',
    ],
    [
      'stays open while errors could change the outcome',
      first(5, 'error'),
      { plan: 'baseline' },
      'inconclusive missing:b1',
    ],
    ['stays open for unsure verdicts too', first(5, 'unsure'), { plan: 'baseline' }, 'inconclusive missing:b1'],
    ['passes when they could not', first(1, 'unscored'), {}, 'pass'],
    [
      'stays open when nothing was scored, whatever the threshold',
      () => 'error',
      { plan: 'baseline', threshold: 0 },
      'inconclusive missing:b1',
    ],
    ['fails a harm to a suite that is above its threshold', harmedBy('b0', 10), { cases: 100 }, 'fail harm:b0:b1'],
    ['fails a harm by the system prompt', harmedBy('system', 10), { cases: 100, plan: 'quick' }, 'fail harm:system:b1'],
    ['lets a sure harm under 10 points through', harmedBy('b0', 9), { cases: 100 }, 'pass'],
    ['lets a bundle harm its own suite', harmedBy('b1', 10), { cases: 100 }, 'pass'],
    [
      'stays open for a large drop that is significant only before correction',
      harmedBy('b0', 5),
      { threshold: 0.5 },
      'inconclusive harm:b0:b1',
    ],
    [
      'stays open when errors could hide a harm',
      lostWithout('b0', 8),
      { threshold: 0.5 },
      'inconclusive missing:b1 errors:b0:b1',
    ],
    [
      'stays open when they could hide one from screening',
      lostWithout('b0', 8),
      { threshold: 0.5, plan: 'quick' },
      'inconclusive missing:b1',
    ],
    ['stays open for a bundle with no cases', () => 'pass', { withoutCases: ['new'] }, 'inconclusive no-cases:new'],
    ['puts a failure before what is open', () => 'fail', { withoutCases: ['new'] }, 'fail threshold:b1 no-cases:new'],
    [
      'fails a significant drop since the last release',
      first(5, 'fail'),
      { threshold: 0.5, release: released(1) },
      'fail regression:1:b1',
    ],
    [
      'does not compare cases that were edited since',
      first(5, 'fail'),
      { threshold: 0.5, release: released(null) },
      'pass',
    ],
  ])('%s', async (_name, outcomes, setup, summary) => {
    expect((await gateOf(outcomes, setup)).summary).toBe(summary);
  });

  it('notes an interval that straddles its threshold, and a flaky case blocks nothing', async () => {
    const gate = await gateOf((trial) =>
      trial.variant === WHOLE && trial.case === 0 && trial.number === 1 ? 'fail' : 'pass',
    );
    expect(gate).toMatchObject({ verdict: 'pass', notes: [] });
    expect((await gateOf(first(2, 'fail'))).notes).toEqual([expect.stringContaining('b1 could be as low as 70%')]);
  });

  it('counts only the scored cases as the sample of a score', async () => {
    const setup = { plan: 'baseline', cases: 8 } as const;
    const outcomes: Outcome[] = ['pass', 'error'];
    expect((await gateOf((trial) => outcomes[trial.case] ?? 'fail', setup)).sentence).toContain(
      'scores 14% over 7 of 8 cases',
    );
    expect((await gateOf(first(7, 'fail'), setup)).sentence).toContain('over 8 cases');
    expect((await gateOf(first(1, 'error'), setup)).notes).toContainEqual(
      expect.stringContaining('With 7 of 8 cases, the true score of b1'),
    );
  });

  it('sets a waived reason aside until the harm is clearly worse than was accepted', async () => {
    const setup = {
      cases: 100,
      threshold: 0.5,
      waivers: [{ agent: 'a', reason: 'harm:b0:b1', note: 'Known', accepted: -0.12 }],
    };
    expect(await gateOf(harmedBy('b0', 14), setup)).toMatchObject({
      verdict: 'pass',
      reasons: [{ waiver: { note: 'Known' } }],
    });
    expect((await gateOf(harmedBy('b0', 30), setup)).verdict).toBe('fail');
  });

  it('takes no waiver for missing results', async () => {
    const waivers = [{ agent: 'a', reason: 'missing:b1', note: 'Never mind' }];
    expect((await gateOf(() => 'error', { waivers })).verdict).toBe('inconclusive');
  });
});

describe.each(['quick', 'full'] as const)('cases that always break, in the %s plan', (plan) => {
  const broken =
    (count: number, ...repairers: string[]): Outcomes =>
    (trial) =>
      trial.case < count && !repairers.includes(trial.variant) ? 'fail' : 'pass';

  it('hold the gate and are listed, though too few for any test', async () => {
    const gate = await gateOf(broken(4, 'b0'), { plan });
    expect(gate.summary).toBe('inconclusive harm:b0:b1');
    expect(gate.sentence).toBe('Leaving out b0 repairs these 4 cases of b1, and nothing else does.');
    expect(gate.reasons[0]).toMatchObject({ cases: ['c0', 'c1', 'c2', 'c3'], next: { action: 'blame', bundle: 'b0' } });
  });

  it('name both bundles of a clash', async () => {
    const gate = await gateOf(broken(3, 'b0', 'b2'), { plan, bundles: 4 });
    expect(gate.summary).toBe('inconclusive harm:b0:b1 harm:b2:b1');
    expect(gate.sentence).toContain('Leaving out b0 or b2 repairs these 3 cases');
  });

  it('fail the gate where there are enough other bundles to compare with', async () => {
    const gate = await gateOf(broken(5, 'b0'), { plan, bundles: 8, cases: 25 });
    expect(gate.summary).toBe('fail harm:b0:b1');
  });

  it('accuse nobody when any removal repairs them, or none', async () => {
    const any = await gateOf((trial) => (trial.case < 5 && trial.variant === WHOLE ? 'fail' : 'pass'), {
      plan,
      bundles: 8,
      cases: 25,
    });
    expect(any.summary).toBe('pass');
    expect((await gateOf(broken(4), { plan })).summary).toBe('pass');
  });

  it('do not hold it under three cases or ten points, or when as many go the other way', async () => {
    expect((await gateOf(broken(2, 'b0'), { plan })).summary).toBe('pass');
    const small = await gateOf(broken(3, 'b0'), { plan, cases: 50 });
    expect(small).toMatchObject({ summary: 'pass', sentence: expect.stringContaining('no harm reaches 10 points') });
    const traded: Outcomes = (trial) => (trial.variant === 'b0' && trial.case > 16 ? 'fail' : broken(3, 'b0')(trial));
    expect((await gateOf(traded, { plan })).summary).toBe('pass');
  });

  it('hold it when they passed at the last release', async () => {
    const release = { number: 2, suites: [{ id: 'b1', scores: Array(20).fill(1) }] };
    const gate = await gateOf(broken(4), { plan, release });
    expect(gate.summary).toBe('inconclusive regression:2:b1');
    expect(gate.reasons[0].cases).toEqual(['c0', 'c1', 'c2', 'c3']);
  });
});

describe('errors that gather in one variant', () => {
  it('hold the gate, though they could hide no harm', async () => {
    const gate = await gateOf(({ variant, case: at }) => (variant === 'b0' && at < 8 ? 'error' : 'pass'));
    expect(gate.summary).toBe('inconclusive errors:b0:b1');
  });

  it('are traced to the bundle that brings them', async () => {
    const erring: Outcomes = ({ variant, case: at }) => (variant !== 'b0' && at < 8 ? 'error' : 'pass');
    const gate = await gateOf(erring, { plan: 'quick', threshold: 0.5 });
    expect(gate.reasons.find(({ id }) => id === 'errors:b0:b1')?.text).toContain('mostly with b0');
  });
});
