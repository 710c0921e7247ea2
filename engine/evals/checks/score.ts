import type { Evidence, Finding, JudgeQuestion } from '#shared/checks/kind.ts';
import { withoutCitations } from '#shared/checks/text/markdown.ts';
import { describeCheck, entryOf, NO_CHECK, testCheck } from '#shared/evals/checks.ts';
import type { CheckResult } from '#shared/evals/trial.ts';
import { endOf, isErrored } from '#shared/runs/ending.ts';
import type { RunEvent } from '#shared/runs/events.ts';
import { withoutUsersCalls } from '#shared/runs/simulation.ts';
import { talkIn } from '#shared/runs/talk.ts';
import { type Case, turnsOf } from '#shared/workspace/suite.ts';
import { type Judgement, type JudgeRequest, judgeRequest, reviewKey } from './judge.ts';
import type { Matcher } from './matcher.ts';
import { isAnswerCheck, type Score, scoreOf, weighted, withDecision } from './outcome.ts';
import { eventsThrough, evidenceIn } from './turn.ts';

export interface Scoring {
  matcher: Pick<Matcher, 'mismatch'>;
  /** A sandbox file as the trial left it. */
  readFile(path: string): string | null;
  records: Evidence['records'];
  judge(request: JudgeRequest, key: string): Promise<Judgement>;
  decision(key: string): 'pass' | 'fail' | null;
}

/** How a trial ends before any check is tried, and why. Null when it is for the checks to say. */
export function outcomeBeforeChecks(
  testCase: Case,
  events: readonly RunEvent[],
): { outcome: 'error' | 'unscored' | 'fail'; problem?: string } | null {
  const end = endOf(events);
  if (!end || isErrored(events)) return { outcome: 'error', problem: end?.error };
  if (testCase.expect.length === 0) return { outcome: 'unscored', problem: NO_CHECK };
  if (end.status === 'failed') return { outcome: 'fail', problem: end.error };
  const isEmpty = !/[^\s\p{Cf}]/u.test(withoutCitations(end.output));
  return isEmpty && end.status === 'completed' ? { outcome: 'fail', problem: 'The reply is empty.' } : null;
}

function gatherEvidence(testCase: Case, events: readonly RunEvent[], scoring: Scoring): Evidence {
  const reply = endOf(events)?.output ?? '';
  return {
    events: withoutUsersCalls(events),
    question: turnsOf(testCase).at(-1) ?? talkIn(events).findLast(({ by }) => by === 'user')?.text ?? '',
    reply,
    answer: withoutCitations(reply),
    readFile: (path) => scoring.readFile(path),
    records: scoring.records,
    async mismatch(match) {
      const found = await scoring.matcher.mismatch(match);
      return found === undefined ? { unscored: 'The pattern took too long to match. Simplify it.' } : found;
    },
  };
}

function isForJudge(finding: Finding | undefined): finding is JudgeQuestion {
  return typeof finding === 'object' && finding !== null && 'rubric' in finding;
}

function statusOf(finding: Finding): Pick<CheckResult, 'status' | 'detail'> {
  if (finding === null) return { status: 'pass' };
  if (typeof finding === 'string') return { status: 'fail', detail: finding };
  return isForJudge(finding) ? { status: 'skipped' } : { status: 'unscored', detail: finding.unscored };
}

async function judged(check: CheckResult, request: JudgeRequest, scoring: Scoring): Promise<CheckResult> {
  const key = reviewKey(request);
  const { verdict, reason } = await scoring.judge(request, key);
  return withDecision(
    { ...check, detail: reason, review: { key, judge: verdict, person: null } },
    scoring.decision(key),
  );
}

/** Checks of the answer read the reply to the last turn; the others read the whole conversation. */
export async function scoreTrial(testCase: Case, events: readonly RunEvent[], scoring: Scoring): Promise<Score> {
  const outcome = outcomeBeforeChecks(testCase, events)?.outcome;
  if (outcome)
    return { outcome, answers: testCase.expect.map(entryOf).some(isAnswerCheck) ? outcome : null, checks: [] };
  const evidence = gatherEvidence(testCase, events, scoring);
  const findings: Finding[] = [];
  const checks: CheckResult[] = [];
  for (const check of testCase.expect) {
    const seen = evidenceIn(check.turn, evidence);
    const finding = seen ? await testCheck(check, seen) : `The conversation ended before turn ${check.turn}.`;
    findings.push(finding);
    checks.push({
      kind: entryOf(check).kind,
      label: describeCheck(check),
      ...statusOf(finding),
      ...weighted(testCase, check),
    });
  }
  // The judge costs money, and cannot save an answer that has failed already.
  if (scoreOf(checks).answers === 'fail') return scoreOf(checks);
  for (const [at, check] of checks.entries()) {
    const finding = findings[at];
    const seen = eventsThrough(testCase.expect[at]?.turn, events);
    if (isForJudge(finding)) checks[at] = await judged(check, judgeRequest(finding, seen), scoring);
  }
  return scoreOf(checks);
}
