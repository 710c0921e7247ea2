import { hashOf } from '#runtime/base/hash.ts';
import { type CheckEntry, describeCheck, entryOf } from '#shared/evals/checks.ts';
import type { CheckResult } from '#shared/evals/trial.ts';
import { plural } from '#shared/format.ts';
import { citationsOf, sourcesOf } from '#shared/present/citations.ts';
import { endOf, isErrored } from '#shared/runs/ending.ts';
import type { RunEvent } from '#shared/runs/events.ts';
import type { Source } from '#shared/runs/result.ts';
import { tokensOf, totalsOf } from '#shared/runs/totals.ts';
import type { Case, CheckValue } from '#shared/workspace/suite.ts';
import { absentSources, actedUnasked, forbiddenCalls, missedCalls } from './conduct.ts';
import { type Judgement, judgeRequest } from './judge.ts';
import type { Matcher } from './matcher.ts';
import { isWithin, numbersIn } from './numbers.ts';
import { isAnswerCheck, type Score, scoreOf, withDecision } from './outcome.ts';
import { comparable, excerpt, includesText, jsonIn, quoted, withoutCitations } from './text.ts';

export interface Scoring {
  matcher: Pick<Matcher, 'mismatch'>;
  /** A sandbox file as the trial left it. */
  readFile(path: string): string | null;
  judge(request: string, key: string): Promise<Judgement>;
  decision(key: string): 'pass' | 'fail' | null;
}

/** Null when the check holds, what was found instead when it does not, and `unscored` when nobody can tell. */
type Finding = string | null | { unscored: string };

function checkFile(content: string | null, { exists, contains, not_contains, equals }: CheckValue<'file'>): Finding {
  if (exists === false) return content === null ? null : 'The file exists.';
  if (content === null) return 'There is no such file.';
  const holds =
    (contains === undefined || includesText(content, contains)) &&
    (not_contains === undefined || !includesText(content, not_contains)) &&
    (equals === undefined || comparable(content) === comparable(equals));
  return holds ? null : `The file reads ${quoted(content)}`;
}

function checkNumber(answer: string, expected: CheckValue<'number'>): Finding {
  const { value, tolerance = 0 } = typeof expected === 'number' ? { value: expected } : expected;
  const numbers = numbersIn(answer);
  if (numbers.some((number) => isWithin(number, value, tolerance))) return null;
  return numbers.length === 0 ? 'The answer has no number.' : `The answer has ${excerpt(numbers.join(', '))}.`;
}

function checkSources(wanted: CheckValue<'cites'>, sources: Source[], verb: string): Finding {
  if (absentSources(wanted, sources).length === 0) return null;
  return `It ${verb} ${excerpt([...new Set(sources.map(({ location }) => location))].join(', '), 300) || 'nothing'}.`;
}

async function inTime(mismatch: Promise<string | null | undefined>): Promise<Finding> {
  const found = await mismatch;
  return found === undefined ? { unscored: 'The pattern took too long to match. Simplify it.' } : found;
}

function findingOf(
  { kind, value }: Exclude<CheckEntry, { kind: 'judge' }>,
  events: readonly RunEvent[],
  output: string,
  scoring: Scoring,
): Finding | Promise<Finding> {
  const answer = withoutCitations(output);
  const unless = (holds: boolean) => (holds ? null : `The answer is ${quoted(answer)}`);
  switch (kind) {
    case 'calls':
      return missedCalls(events, [value]);
    case 'calls_in_order':
      return missedCalls(events, value);
    case 'never_calls':
      return forbiddenCalls(events, value);
    case 'asks_before':
      return actedUnasked(events, value);
    case 'retrieves':
      return checkSources(value, sourcesOf(events), 'retrieved');
    case 'cites': {
      const cited = citationsOf(output, sourcesOf(events)).flatMap(({ source }) => source ?? []);
      return checkSources(value, cited, 'cited');
    }
    case 'contains':
      return unless(includesText(answer, value));
    case 'contains_any':
      return unless(value.some((part) => includesText(answer, part)));
    case 'not_contains':
      return unless(!includesText(answer, value));
    case 'starts_with':
      return unless(comparable(answer).startsWith(comparable(value)));
    case 'equals':
      return unless(comparable(answer) === comparable(value));
    case 'matches':
      return inTime(scoring.matcher.mismatch({ pattern: value, text: output.trim() }));
    case 'number':
      return checkNumber(answer, value);
    case 'json': {
      const json = jsonIn(output);
      if (json === undefined || value === true) return unless(json !== undefined);
      return inTime(scoring.matcher.mismatch({ schema: value, value: json }));
    }
    case 'file':
      return checkFile(scoring.readFile(value.path), value);
    case 'max_calls': {
      const { toolCalls } = totalsOf(events);
      return toolCalls <= value ? null : `It made ${plural(toolCalls, 'tool call')}.`;
    }
    case 'max_tokens': {
      const tokens = tokensOf(totalsOf(events).usage);
      if (tokens === null) return { unscored: 'The provider did not report how many tokens were used.' };
      return tokens <= value ? null : `It used ${plural(tokens, 'token')}.`;
    }
  }
}

function statusOf(finding: Finding): Pick<CheckResult, 'status' | 'detail'> {
  if (finding === null) return { status: 'pass' };
  return typeof finding === 'string'
    ? { status: 'fail', detail: finding }
    : { status: 'unscored', detail: finding.unscored };
}

async function judged(check: CheckResult, request: string, scoring: Scoring): Promise<CheckResult> {
  const key = hashOf(request);
  const { verdict, reason } = await scoring.judge(request, key);
  return withDecision(
    { ...check, detail: reason, review: { key, judge: verdict, person: null } },
    scoring.decision(key),
  );
}

/** Text checks read the answer to the last turn; the others read the whole conversation. */
export async function scoreTrial(testCase: Case, events: readonly RunEvent[], scoring: Scoring): Promise<Score> {
  const end = endOf(events);
  if (isErrored(events) || !end || end.status === 'failed') {
    const outcome = isErrored(events) ? 'error' : 'fail';
    return { outcome, answers: testCase.expect.map(entryOf).some(isAnswerCheck) ? outcome : null, checks: [] };
  }
  const checks: CheckResult[] = [];
  for (const check of testCase.expect) {
    const entry = entryOf(check);
    const found = entry.kind === 'judge' ? null : statusOf(await findingOf(entry, events, end.output, scoring));
    checks.push({ kind: entry.kind, label: describeCheck(check), status: 'skipped', ...found });
  }
  // The judge costs money, and cannot save an answer that has failed already.
  if (checks.some((check) => isAnswerCheck(check) && check.status === 'fail')) return scoreOf(checks);
  for (const [at, check] of testCase.expect.entries()) {
    const result = checks[at];
    if (result && 'judge' in check) checks[at] = await judged(result, judgeRequest(check.judge, events), scoring);
  }
  return scoreOf(checks);
}
