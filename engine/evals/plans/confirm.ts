import { ALPHA, isSuspectedHarm, MATERIAL_DROP, SUSPECT_DROP } from '#shared/evals/harms.ts';
import { evidenceOf, type Standing, standingAmong } from '../statistics/evidence.ts';
import { mean } from '../statistics/intervals.ts';
import { caseScore, eitherTest, isFlaky } from '../statistics/paired.ts';
import { spread } from '../statistics/random.ts';
import { LEAST_RIVALS, Rivals } from '../statistics/rivals.ts';
import { signFlipTest } from '../statistics/significance.ts';
import { CappedLab } from './capped-lab.ts';
import type { Candidate } from './screening.ts';
import { type Design, familySize, grid, range, removedIn, TrialLog, type TrialSpec, WHOLE } from './trials.ts';

/** Stopping early takes stronger evidence than the last look does, so that looking often adds few false findings. */
const EARLY_MARGIN = 2;
const MOST_COMPARED = 30;
/** Where many cases are flaky, luck can rank this many variants above the guilty one. */
const CLOSE_RUNNERS_UP = 3;
/** Passing cases on which every variant runs, to see which of them the suite depends on. */
const DEPENDENCE_PROBES = 3;

/** What the trials so far say of one cell. */
interface Prospect {
  effect: number;
  pairedP: number;
  secondP?: number;
  /** A drop that the gate would heed, or broken cases, which more trials may bear out. */
  isPromising: boolean;
  isDecided: boolean;
  /** It would keep the gate open as it stands, even if every other reason were waived. */
  holdsGate: boolean;
  /** Enough cases do worse that the paired test could yet be significant. */
  canPair: boolean;
  /** Some repeated trial came out differently. If none did, repeating more adds nothing. */
  varies: boolean;
}

function prospectOf(design: Design, log: TrialLog, { variant, suite }: Candidate): Prospect {
  const { whole, without, differences } = evidenceOf(design, log, variant, suite.id);
  const isSingle = removedIn(variant).length === 1;
  const standing: Partial<Standing> = isSingle
    ? standingAmong(new Rivals(design, log, suite), variant, differences)
    : {};
  const { secondP, isUnspecific, repairs } = standing;
  const effect = mean(differences) ?? 0;
  const pairedP = signFlipTest(differences).drop;
  const needed = ALPHA / familySize(design);
  const worse = differences.filter((difference) => difference < 0).length;
  const varies = [...whole, ...without].some(isFlaky);
  return {
    effect,
    pairedP,
    secondP,
    isPromising:
      (effect <= -MATERIAL_DROP && (!isUnspecific || pairedP <= 0.15)) ||
      repairs !== undefined ||
      (secondP ?? 1) <= ALPHA,
    isDecided: eitherTest(pairedP, secondP) <= needed / EARLY_MARGIN,
    holdsGate: isSuspectedHarm({
      finding: 'unclear',
      effect,
      p: pairedP,
      unspecific: isUnspecific,
      broken: repairs && { cases: [], net: repairs.net },
    }),
    canPair: eitherTest(2 ** -Math.min(suite.cases, worse * 1.5 + 1), secondP && 1) <= needed,
    varies,
  };
}

/** The cell's variant and the whole config, on every case. */
function pairedTrials({ variant, suite }: Candidate, trials: number): TrialSpec[] {
  return grid([WHOLE, variant], suite.id, range(suite.cases), range(trials, 1));
}

/** Every variant on the failing cases, and once on a few that pass. */
function rivalTrials(design: Design, log: TrialLog, { variant, suite }: Candidate, trials: number): TrialSpec[] {
  if (removedIn(variant).length > 1) return [];
  const cases = range(suite.cases);
  const scores = log.arm(WHOLE, suite.id, cases, (number) => number <= design.trials).map(caseScore);
  const always = spread(
    cases.filter((at) => scores[at] === 0),
    MOST_COMPARED,
  );
  const sometimes = spread(
    cases.filter((at) => (scores[at] ?? 0) % 1 > 0),
    MOST_COMPARED - always.length,
  );
  const rivals = new Rivals(design, log, suite);
  const passing = rivals.all.length < LEAST_RIVALS ? [] : cases.filter((at) => scores[at] === 1);
  return [
    ...grid(trials === 1 ? rivals.all : rivals.fair, suite.id, [...always, ...sometimes], range(trials, 1)),
    ...grid(rivals.all, suite.id, spread(passing, DEPENDENCE_PROBES), [1]),
  ];
}

interface Step {
  arms: 'paired' | 'rivals';
  trials: number;
  isWorthIt: (prospect: Prospect) => boolean;
}

/** These stay within the full grid, and give every cell that matters its figure and its broken cases. */
const FIRST_STEPS: Step[] = [
  { arms: 'paired', trials: 2, isWorthIt: ({ effect, secondP = 1 }) => effect < 0 || secondP <= ALPHA },
  { arms: 'rivals', trials: 1, isWorthIt: ({ effect, isPromising }) => isPromising || effect <= -SUSPECT_DROP },
];

/** Each look asks for more than the one before, so a cell that is going nowhere is soon dropped. */
const LATER_STEPS: Step[] = [
  { arms: 'rivals', trials: 2, isWorthIt: ({ secondP = 1 }) => secondP <= 0.01 },
  { arms: 'paired', trials: 4, isWorthIt: ({ canPair, pairedP }) => canPair && pairedP <= 0.3 },
  { arms: 'paired', trials: 6, isWorthIt: ({ canPair, pairedP }) => canPair && pairedP <= 0.15 },
  { arms: 'rivals', trials: 3, isWorthIt: ({ secondP = 1 }) => secondP <= 0.01 },
  { arms: 'paired', trials: 10, isWorthIt: ({ canPair, pairedP }) => canPair && pairedP <= ALPHA },
];

async function take(design: Design, lab: CappedLab, cells: Candidate[], { arms, trials }: Omit<Step, 'isWorthIt'>) {
  const wanted = cells.map((cell) =>
    arms === 'paired' ? pairedTrials(cell, trials) : rivalTrials(design, lab.log, cell, trials),
  );
  await lab.runWhatFits(arms === 'paired' ? 'Confirming suspects' : 'Comparing with the other bundles', wanted);
}

/**
 * Tests the candidates, given best first in a list for each suite, and stops with each as soon as it is decided or
 * cannot be. A suite's next candidate has its turn while the one before looks like a harm: a waiver of the first must
 * not let a second through.
 */
export async function confirm(design: Design, lab: CappedLab, candidates: Candidate[][]): Promise<void> {
  const where = (cells: Candidate[], holds: (prospect: Prospect) => boolean) =>
    cells.filter((cell) => holds(prospectOf(design, lab.log, cell)));
  const promising: Candidate[] = [];
  // Once one harm fails the gate, it is enough that another holds it: the eval after the fix measures that one.
  const worthTaking = (cells: Candidate[], isWorthIt: Step['isWorthIt']) => {
    const hasFailed = where(promising, ({ isDecided, effect }) => isDecided && effect <= -MATERIAL_DROP).length > 0;
    return where(cells, (now) => isWorthIt(now) && !(hasFailed && now.holdsGate && !now.isDecided));
  };
  for (let rank = 0, lists = candidates; lists.length > 0; rank++) {
    const cells = lists.flatMap((list) => list[rank] ?? []);
    await take(design, lab, cells, { arms: 'paired', trials: 1 });
    for (const step of FIRST_STEPS) await take(design, lab, worthTaking(cells, step.isWorthIt), step);
    const kept = where(cells, ({ isPromising }) => isPromising);
    promising.push(...kept);
    const isWorthALook = (cell?: Candidate) =>
      cell && rank < CLOSE_RUNNERS_UP && cell.cases >= SUSPECT_DROP * cell.suite.cases;
    lists = lists.filter((list) => kept.some((cell) => cell === list[rank]) || isWorthALook(list[rank + 1]));
  }
  for (const step of LATER_STEPS) {
    const open = worthTaking(
      promising,
      (now) => now.isPromising && now.varies && !now.isDecided && step.isWorthIt(now),
    );
    await take(design, lab, open, step);
  }
}
