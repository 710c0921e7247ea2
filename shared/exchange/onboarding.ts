import { formatPercent, plural } from '../format.ts';
import { DEFAULT_THRESHOLD } from '../workspace/suite.ts';

export const ONBOARDING_QUESTIONS = { least: 5, usual: 20, most: 200 } as const;

/** `known`: the model answers it with no source. `discarded`: it is not a fair question. */
export type Outcome = 'waiting' | 'known' | 'discarded' | 'passed' | 'failed' | 'unclear';

export const NOT_CITED = 'The answer is right, but does not cite the source.';
export const NOT_SEARCHED = 'The agent answered without looking in the source.';

export const REVIEW_OUTCOMES = ['passed', 'failed', 'discarded'] as const;

/** A question that a model wrote from one passage. */
export interface Candidate {
  question: string;
  answer: string;
  /** The document's path among those added, or the page's address. */
  document: string;
  passage: string;
  outcome: Outcome;
  /** Why it has that outcome. */
  reason?: string;
  /** What the agent answered with the source. */
  response?: string;
  wasRetrieved?: boolean;
  wasCited?: boolean;
  /** The agent's tool calls, in order. */
  calls?: string[];
  /** A person decided the outcome. */
  reviewed?: boolean;
}

export interface Tested {
  candidates: Candidate[];
  unreadable: { document: string; reason: string }[];
  /** The first round left too few questions, so a second was run. */
  wasRedone?: boolean;
}

export interface Recommendation {
  verdict: 'accept' | 'redo' | 'reject' | 'review';
  reasons: string[];
}

export function countOutcome(candidates: Candidate[], outcome: Outcome): number {
  return candidates.filter((candidate) => candidate.outcome === outcome).length;
}

function rejectionReasons({ candidates, unreadable }: Tested): string[] {
  const unsearched = candidates.filter(({ reason }) => reason === NOT_SEARCHED).length;
  const failed = candidates.filter(({ outcome, reason }) => outcome === 'failed' && reason !== NOT_SEARCHED);
  const missed = failed.filter(({ wasRetrieved }) => !wasRetrieved);
  const uncited = failed.filter(({ wasRetrieved, reason }) => wasRetrieved && reason === NOT_CITED).length;
  const wrong = failed.length - missed.length - uncited;
  const documents = [...new Set(missed.map(({ document }) => document))].slice(0, 5).join(', ');
  const [known, discarded] = [countOutcome(candidates, 'known'), countOutcome(candidates, 'discarded')];
  return [
    unsearched > 0 &&
      `For ${plural(unsearched, 'question')} the agent never searched. Its model or instructions are the cause, not the source.`,
    missed.length > 0 &&
      `For ${plural(missed.length, 'question')} the search did not return the document (${documents}).`,
    wrong > 0 && `For ${plural(wrong, 'question')} the document was found but the answer was wrong.`,
    uncited > 0 && `For ${plural(uncited, 'question')} the answer was right but did not cite the source.`,
    known > 0 && `The model answers ${known} of ${plural(candidates.length, 'question')} with no source at all.`,
    discarded > 0 && `${plural(discarded, 'passage')} gave no fair question.`,
    ...unreadable.map(({ document, reason }) => `${document} could not be read: ${reason}`),
  ].filter((reason) => typeof reason === 'string');
}

/** Review is asked for only when the unclear cases could change the verdict. */
export function recommend(onboarding: Tested): Recommendation {
  const { candidates } = onboarding;
  const [passed, unclear] = [countOutcome(candidates, 'passed'), countOutcome(candidates, 'unclear')];
  const total = passed + unclear + countOutcome(candidates, 'failed');
  const score = `${passed} of ${plural(total, 'case')} passed`;
  const threshold = formatPercent(DEFAULT_THRESHOLD);
  const reject = (reason: string): Recommendation => ({
    verdict: 'reject',
    reasons: [reason, ...rejectionReasons(onboarding)],
  });
  if (total < ONBOARDING_QUESTIONS.least) {
    return reject(`${plural(total, 'question needs', 'questions need')} this source, too few to show that it helps.`);
  }
  if (passed / total >= DEFAULT_THRESHOLD) return { verdict: 'accept', reasons: [`${score}; ${threshold} is needed.`] };
  if ((passed + unclear) / total < DEFAULT_THRESHOLD) {
    const { reasons } = reject(`${score}; ${threshold} is needed.`);
    // A question that the agent never looked up, or answered without a citation, says nothing against the source.
    const byAgent = candidates.filter(
      ({ outcome, reason }) => outcome === 'failed' && (reason === NOT_SEARCHED || reason === NOT_CITED),
    );
    return { verdict: (passed + unclear + byAgent.length) / total < DEFAULT_THRESHOLD ? 'reject' : 'redo', reasons };
  }
  return {
    verdict: 'review',
    reasons: [
      `${score}. ${plural(unclear, 'unclear case decides', 'unclear cases decide')} whether it reaches ${threshold}.`,
    ],
  };
}

/** Too few questions are left to judge by, and not because the agent knows the answers already. */
export function needsRedo({ candidates }: Tested): boolean {
  const known = countOutcome(candidates, 'known');
  const left = candidates.length - known - countOutcome(candidates, 'discarded');
  return left < ONBOARDING_QUESTIONS.least && known * 2 <= candidates.length;
}
