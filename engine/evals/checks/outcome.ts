import { CHECK_KINDS } from '#shared/checks/kinds.ts';
import type { CheckResult, Outcome } from '#shared/evals/trial.ts';
import type { CheckKind } from '#shared/workspace/suite.ts';

/** An answer check needs no particular tool, so it is fair to a config that lacks the bundle. */
export function isAnswerCheck({ kind }: { kind: CheckKind }): boolean {
  return CHECK_KINDS[kind].group === 'The answer';
}

/** A trial passes only when every check does. */
function outcomeOf(checks: readonly CheckResult[]): Outcome {
  const statuses = checks.map(({ status }) => status);
  if (statuses.includes('fail')) return 'fail';
  if (statuses.includes('unscored') || statuses.includes('skipped')) return 'unscored';
  return statuses.includes('unsure') ? 'unsure' : 'pass';
}

export interface Score {
  outcome: Outcome;
  /** On the answer checks alone. Null for a case that has none. */
  answers: Outcome | null;
  checks: CheckResult[];
}

export function scoreOf(checks: CheckResult[]): Score {
  const answers = checks.filter(isAnswerCheck);
  return { outcome: outcomeOf(checks), answers: answers.length > 0 ? outcomeOf(answers) : null, checks };
}

/** A person's decision stands above the judge's. */
export function withDecision(check: CheckResult, person: 'pass' | 'fail' | null): CheckResult {
  if (!check.review) return check;
  return { ...check, status: person ?? check.review.judge ?? 'unscored', review: { ...check.review, person } };
}
