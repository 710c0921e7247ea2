import type { Element } from 'hast';
import { type Child, h, s } from 'hastscript';
import { allCells, type BundleEffect, type Cell, type SuiteResult } from '#shared/evals/measurements.ts';
import type { EvalRun } from '#shared/evals/run.ts';
import { formatPercent, formatPoints, formatScore, plural } from '#shared/format.ts';

const FINDING_TONES: Partial<Record<Cell['finding'], string>> = { harms: 'bad', helps: 'good' };

export const nameIn = ({ names }: EvalRun, id: string) => names[id] ?? id;

function table(className: string, headings: string[], rows: Child[][], caption?: string): Element | null {
  const head = h('thead', [
    h(
      'tr',
      headings.map((text) => h('th', { scope: 'col' }, text)),
    ),
  ]);
  const body = h(
    'tbody',
    rows.map((cells) => h('tr', ...cells)),
  );
  const scroller = h('div', { tabIndex: 0 }, [h('table', { className }, [head, body])]);
  return h('figure', [scroller, caption ? h('figcaption', caption) : null]);
}

function range({ score, interval, threshold }: SuiteResult): Element | null {
  const x = (share: number) => Math.round(6 + share * 188);
  const line = (className: string, [from, to]: number[]) =>
    s('line', { className, x1: x(from ?? 0), x2: x(to ?? 1), y1: 9, y2: 9 });
  return s('svg.range', { width: 200, height: 18, ariaHidden: 'true' }, [
    line('track', [0, 1]),
    interval && line('interval', interval),
    s('line.threshold', { x1: x(threshold), x2: x(threshold), y1: 1, y2: 17 }),
    score === null ? null : s('circle', { cx: x(score), cy: 9, r: 4 }),
  ]);
}

export function suitesTable(run: EvalRun): Element | null {
  const row = (suite: SuiteResult) => {
    const { bundle, score, interval, threshold, cases, errors, unscored, unsure } = suite;
    const [tone, standing] =
      score === null ? ['warn', 'Not scored'] : score >= threshold ? ['good', 'Meets'] : ['bad', 'Under'];
    const missing = [
      errors && plural(errors, 'error'),
      unscored && `${unscored} unscored`,
      unsure && `${unsure} unsure`,
    ];
    return [
      h('th', { scope: 'row' }, nameIn(run, bundle)),
      h('td', h('b', formatScore(score, threshold)), interval && h('small', interval.map(formatPercent).join(' to '))),
      h('td', { className: tone }, range(suite)),
      h(
        'td',
        h('span.badge', { className: tone }, score === null ? standing : `${standing} ${formatPercent(threshold)}`),
      ),
      h('td', cases, h('small', missing.filter(Boolean).join(', '))),
    ];
  };
  return table('suites', ['Suite', 'Score', '95% interval', 'Threshold', 'Cases'], run.suites.map(row));
}

function effectCell(cell: Cell | BundleEffect | undefined): Element | null {
  if (!cell || cell.trials === 0 || cell.finding === 'screened' || cell.effect === null) {
    return h('td', h('small', cell?.finding === 'screened' ? 'screened' : 'not measured'));
  }
  const { effect, finding, interval, cases } = cell;
  return h('td', { className: FINDING_TONES[finding], title: plural(cases, 'case') }, [
    h('b', formatPoints(effect)),
    h('small', finding),
    interval && h('small', interval.map(formatPoints).join(' to ')),
  ]);
}

export function matrixTable(run: EvalRun): Element | null {
  const suites = run.suites.map(({ bundle }) => bundle);
  const cells = allCells(run);
  const rows = Map.groupBy(cells, ({ removed }) => removed.map((id) => nameIn(run, id)).join(' and '));
  return table(
    'matrix',
    ['Left out', ...suites.map((id) => nameIn(run, id))],
    [...rows].map(([name, row]) => [
      h('th', { scope: 'row' }, name),
      ...suites.map((suite) => effectCell(row.find((cell) => cell.suite === suite))),
    ]),
    '“Screened” means that a quick look gave no reason to test it. Neither that nor “unclear” means no effect.',
  );
}
