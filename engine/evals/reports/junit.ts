import type { EvalRun } from '#shared/evals/run.ts';
import { formatPercent } from '#shared/format.ts';
import { outcomeOf } from './summary.ts';

/** One case on the whole config. */
export interface CaseReport {
  suite: string;
  id: string;
  score: number | null;
  seconds: number;
  /** What went wrong in its trials, each thing once. */
  problems: string[];
}

interface Test {
  name: string;
  seconds?: number;
  problem?: { tag: 'failure' | 'error' | 'skipped'; message: string };
  output?: string;
}

function escaped(text: string): string {
  // XML 1.0 cannot hold most control characters, even as references.
  const legal = text.toWellFormed().replace(/[^\t\n\r\u0020-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd');
  return legal.replace(/[&<>"\n\r\t]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function counts(tests: Test[]): string {
  const tagged = (tag: string) => tests.filter(({ problem }) => problem?.tag === tag).length;
  return `tests="${tests.length}" failures="${tagged('failure')}" errors="${tagged('error')}" skipped="${tagged('skipped')}"`;
}

function testXml(suite: string, { name, seconds = 0, problem, output }: Test): string {
  const inner = [
    problem && `<${problem.tag} message="${escaped(problem.message)}"/>`,
    output && `<system-out>${escaped(output)}</system-out>`,
  ].join('');
  return `    <testcase classname="${escaped(suite)}" name="${escaped(name)}" time="${seconds.toFixed(3)}">${inner}</testcase>`;
}

function gateTests(run: EvalRun): Test[] {
  const { verdict, sentence } = outcomeOf(run);
  const tagOf = (of: string) => (of === 'fail' ? 'failure' : 'error');
  return [
    {
      name: 'verdict',
      ...(verdict === 'pass' ? { output: sentence } : { problem: { tag: tagOf(verdict), message: sentence } }),
    },
    ...(run.gate?.reasons ?? []).map(({ id, text, waiver, verdict: of }): Test => {
      return {
        name: id,
        problem: waiver
          ? { tag: 'skipped', message: `${text} Waived: ${waiver.note}` }
          : { tag: tagOf(of), message: text },
      };
    }),
  ];
}

/** The report is red exactly when the gate is: a case that fails in a suite that passes is shown as skipped. */
export function junitReport(run: EvalRun, cases: CaseReport[]): string {
  const blocks = (suite: string) =>
    run.gate?.reasons.some(({ id, waiver }) => !waiver && id.endsWith(`:${suite}`)) ?? true;
  const suites = run.suites.map(({ bundle, threshold }) => {
    const tests = cases
      .filter(({ suite }) => suite === bundle)
      .map(({ id: name, score, seconds, problems }): Test => {
        if (score === 1) return { name, seconds };
        const message = `${score === null ? 'No scored trial' : `Passed ${formatPercent(score)} of its trials`}. ${problems.join(' ')}`;
        if (score !== null && score >= threshold) return { name, seconds, output: message };
        const tag = !blocks(bundle) ? 'skipped' : score === null ? 'error' : 'failure';
        return {
          name,
          seconds,
          problem: { tag, message: tag === 'skipped' ? `${message} Its suite still passes.` : message },
        };
      });
    return { name: `${run.agent}.${bundle}`, tests };
  });
  const all = [{ name: `${run.agent} gate`, tests: gateTests(run) }, ...suites];
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="${escaped(run.agent)}" ${counts(all.flatMap(({ tests }) => tests))}>`,
    ...all.flatMap(({ name, tests }) => [
      `  <testsuite name="${escaped(name)}" ${counts(tests)}>`,
      ...tests.map((test) => testXml(name, test)),
      '  </testsuite>',
    ]),
    '</testsuites>\n',
  ].join('\n');
}
