import type { PreparedAgent } from '#runtime/harness/prepare.ts';
import type { ChosenModel } from '#runtime/models/model.ts';
import { fold } from '#shared/checks/text/fold.ts';
import { StudioError } from '#shared/errors.ts';
import { type Candidate, needsRedo, type Tested } from '#shared/exchange/onboarding.ts';
import type { JobRun } from '../../jobs/run.ts';
import type { Audit } from './audit.ts';
import { leadsToAnswer, writeCandidate } from './questions.ts';
import { type Passage, pickPassages } from './source.ts';
import { type Bench, isKnown, runCandidate } from './steps.ts';

export const AT_ONCE = 4;

export type Models = Record<'writer' | 'model' | 'judge', ChosenModel>;

/** An agent that has the source in one of its bundles. */
export interface Examinee extends Models, Pick<Bench, 'context'> {
  agent: PreparedAgent;
  bundle: string;
  /** What the source is about. */
  subject: string;
  audit: Audit;
}

function discardRepeats(candidates: Candidate[]): void {
  const asked = new Set<string>();
  for (const candidate of candidates.filter(({ outcome }) => outcome === 'waiting')) {
    const question = fold(candidate.question);
    if (asked.has(question))
      Object.assign(candidate, { outcome: 'discarded', reason: 'Another passage gave the same question.' });
    asked.add(question);
  }
}

/** Writes a question for each passage, drops those that need no source, and runs the rest. A longer list goes on from a shorter. */
async function runRound(
  run: JobRun,
  passages: Passage[],
  { agent, bundle, subject, writer, audit, ...bench }: Examinee,
  found: Tested,
): Promise<void> {
  const limit = Math.min(...[writer, bench.model].map(({ maxConcurrency }) => maxConcurrency ?? AT_ONCE), AT_ONCE);
  const inStage = <T>(stage: string, items: T[], work: (item: T, bench: Bench) => Promise<unknown>) =>
    run.stage(stage, items, limit, async (item, signal) => void (await work(item, { ...bench, signal })));
  const waiting = () => [...found.candidates.entries()].filter(([, { outcome }]) => outcome === 'waiting');

  const written: Candidate[] = [];
  await inStage('Writing a question for each passage', [...passages.entries()], async ([at, passage], each) => {
    written[at] = await run.once(`write ${at}`, () => writeCandidate(passage, { ...each, subject, model: writer }));
    found.candidates = Object.values(written);
  });
  discardRepeats(found.candidates);
  await inStage('Checking each question against its passage', waiting(), async ([at, candidate], { signal }) => {
    if (!(await run.once(`check ${at}`, () => leadsToAnswer(candidate, { model: writer, signal }))))
      Object.assign(candidate, { outcome: 'discarded', reason: 'With the passage, the model gave another answer.' });
  });
  await inStage('Asking the agent with no source', waiting(), async ([at, candidate], each) => {
    if (await run.once(`screen ${at}`, () => isKnown(candidate, agent.variant({ without: [bundle] }), each)))
      Object.assign(candidate, { outcome: 'known', reason: 'The model answers this with no source.' });
  });
  await inStage('Asking the agent with the source', waiting(), async ([at, candidate], each) =>
    Object.assign(
      candidate,
      await run.once(`run ${at}`, () => runCandidate(candidate, agent.variant(), { bundle, audit }, each)),
    ),
  );
}

/** Passages for a first round, and others for a second. */
export function twoRounds(passages: Passage[], questions: number): Passage[][] {
  const pick = (from: Passage[]) =>
    pickPassages([...Map.groupBy(from, ({ document }) => document).values()], questions);
  const first = pick(passages);
  return [first, pick(passages.filter((passage) => !first.includes(passage)))];
}

export async function examine(
  run: JobRun,
  [first = [], second = []]: Passage[][],
  { writer, model, judge, ...rest }: Examinee,
  found: Tested,
): Promise<void> {
  const { meter } = run;
  const examinee = { ...rest, writer: meter.watch(writer), model: meter.watch(model), judge: meter.watch(judge) };
  if (first.length === 0) throw new StudioError('invalid', 'The source has no passage to ask about.');
  await runRound(run, first, examinee, found);
  found.wasRedone = needsRedo(found) && second.length > 0;
  if (found.wasRedone) await runRound(run, [...first, ...second], examinee, found);
}
