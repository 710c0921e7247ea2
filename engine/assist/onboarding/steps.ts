import type { Variant } from '#runtime/harness/variant.ts';
import { type ChosenModel, ModelError, stopsAllCalls } from '#runtime/models/model.ts';
import { runTrial, type TrialResult } from '#runtime/run/trial.ts';
import { findAnswer } from '#shared/checks/answer-kinds.ts';
import { withoutCitations } from '#shared/checks/text/markdown.ts';
import { containsText } from '#shared/checks/text/words.ts';
import { type Candidate, NOT_CITED, NOT_SEARCHED } from '#shared/exchange/onboarding.ts';
import { isErrored } from '#shared/runs/ending.ts';
import { eventsOf } from '#shared/runs/events.ts';
import type { ParameterValues } from '#shared/workspace/parameters.ts';
import { askJudge } from '../../evals/checks/ask-judge.ts';
import { type Judgement, judgeRequest } from '../../evals/checks/judge.ts';
import type { Audit } from './audit.ts';

export interface Bench {
  model: ChosenModel;
  judge: ChosenModel;
  signal: AbortSignal;
  /** Who the trials run for. */
  context?: ParameterValues;
}

const IDENTIFIER = /[a-z\d]+(?:_[a-z\d]+)+/gi;

async function ask(question: string, variant: Variant, { model, signal, context }: Bench): Promise<TrialResult> {
  const trial = await runTrial({ variant, model, turns: [question], signal, context });
  signal.throwIfAborted();
  // A provider's failure says nothing about the source. The work stops, and can go on from here.
  if (isErrored(trial.events))
    throw new ModelError(
      stopsAllCalls(trial.cause) ? trial.cause : 'provider',
      trial.error ?? 'The model did not answer.',
    );
  return trial;
}

/** The very check that the case is saved with. */
async function checkAnswer(
  expected: string,
  { output, events }: TrialResult,
  { judge, signal }: Bench,
): Promise<Partial<Judgement>> {
  if (!output.trim()) return { verdict: 'fail', reason: 'The reply is empty.' };
  const question = findAnswer([expected], withoutCitations(output));
  if (!question) return { verdict: 'pass' };
  return askJudge(judge, judgeRequest(question, events), { signal });
}

/** Whether the model gets it right with no bundle, in the passage's words or in its own. */
export async function isKnown({ question, answer }: Candidate, bare: Variant, bench: Bench): Promise<boolean> {
  const trial = await ask(question, bare, bench);
  // A name from code has no other wording, and a weak judge takes any such name for the right one.
  if (answer.match(IDENTIFIER)?.some((name) => !containsText(trial.output, name))) return false;
  return trial.status === 'completed' && (await checkAnswer(answer, trial, bench)).verdict === 'pass';
}

export async function runCandidate(
  candidate: Candidate,
  variant: Variant,
  { bundle, audit }: { bundle: string; audit: Audit },
  bench: Bench,
): Promise<Partial<Candidate>> {
  const trial = await ask(candidate.question, variant, bench);
  const { output, status, error } = trial;
  const seen = { response: withoutCitations(output), ...audit(candidate, trial) };
  if (status !== 'completed') return { ...seen, outcome: 'failed', reason: error };
  if (!eventsOf(trial.events, 'tool-call').some((call) => call.bundle === bundle))
    return { ...seen, outcome: 'failed', reason: NOT_SEARCHED };
  const { verdict, reason } = await checkAnswer(candidate.answer, trial, bench);
  if (verdict === 'fail') return { ...seen, outcome: 'failed', reason };
  if (verdict !== 'pass') return { ...seen, outcome: 'unclear', reason };
  if (!seen.wasRetrieved) {
    return {
      ...seen,
      outcome: 'unclear',
      reason: 'The answer looks right, but the search never returned this document.',
    };
  }
  return seen.wasCited ? { ...seen, outcome: 'passed', reason } : { ...seen, outcome: 'failed', reason: NOT_CITED };
}
