import { describeRepairs, SUSPECT_DROP } from '#shared/evals/harms.ts';
import { allCells, type Cell } from '#shared/evals/measurements.ts';
import type { EvalRun } from '#shared/evals/run.ts';
import { formatPoints, listSome, plural } from '#shared/format.ts';
import { isActive } from '#shared/jobs/job.ts';
import { BundleChip, BundleDot } from '../../ui/BundleChip.tsx';
import { Card, Section } from '../../ui/Layout.tsx';
import { Tooltip } from '../../ui/Tooltip.tsx';
import { cn } from '../../ui/cn.ts';
import { Score } from '../figures/Score.tsx';
import { explainCell, nameOf, scoreRange } from '../figures/words.ts';
import { openCell } from './next-step.ts';

const TILE =
  'flex h-11 w-full flex-col items-center justify-center rounded-md leading-4 tabular-nums enabled:hover:ring-1 enabled:hover:ring-line-strong';
const ROW_HEAD = 'sticky left-0 max-w-52 bg-surface py-1 pr-3 pl-2 text-left font-medium';
/** The shadow covers the gaps between cells, where rows would show through. */
const COLUMN_HEAD = 'bg-surface shadow-[0_0_0_4px_var(--color-surface)]';
/** More do not fit the smallest window, so the table then scrolls by itself. */
const MAX_FITTING_SUITES = 8;

function lookOf({ finding, effect, broken }: Cell, isOwn: boolean): string {
  if (finding === 'harms') return 'bg-danger-soft text-danger ring-1 ring-danger/40';
  if (finding === 'helps') return isOwn ? 'bg-sunken text-ink' : 'bg-success-soft text-success';
  if (broken || (finding === 'unclear' && effect !== null && effect <= -SUSPECT_DROP))
    return 'bg-warning-soft text-warning';
  return cn('text-faint', isOwn && 'bg-sunken');
}

function wordFor({ finding, effect, broken }: Cell, isOwn: boolean): string {
  if (broken && finding !== 'harms') return `breaks ${plural(broken.cases.length, 'case')}`;
  if (finding === 'screened') return 'no sign';
  if (effect === null) return 'unknown';
  return isOwn && finding === 'helps' ? 'own suite' : finding;
}

function EffectTile({ run, removed, cell }: { run: EvalRun; removed: string[]; cell: Cell }) {
  const isOwn = removed.includes(cell.suite);
  const [culprit, suite] = [nameOf(run, ...removed), nameOf(run, cell.suite)];
  const isWaiting = cell.trials === 0 && isActive(run.status);
  const figure = cell.finding === 'screened' || cell.effect === null ? null : formatPoints(cell.effect);
  const word = isWaiting ? 'waiting' : wordFor(cell, isOwn);
  return (
    <Tooltip content={explainCell(cell, removed, run.names)}>
      <button
        type="button"
        aria-label={`${culprit} on ${suite}: ${figure ?? ''} ${word}`}
        className={cn(TILE, lookOf(cell, isOwn))}
        onClick={() => openCell(run, { suite: cell.suite, removed })}
      >
        {figure && <span className="font-semibold">{figure}</span>}
        <span className="text-2xs">{word}</span>
      </button>
    </Tooltip>
  );
}

export function Matrix({ run }: { run: EvalRun }) {
  const cells = allCells(run);
  const rows = Map.groupBy(cells, ({ removed }) => removed.join('\n'));
  return (
    <Section
      title={rows.size > 0 ? 'Effect of each bundle on each suite' : 'Scores'}
      hint={`${rows.size > 0 ? 'Points of score with the bundle, minus without it, so a negative number is harm.' : 'This plan left no bundle out.'} Open a cell for the cases behind it.`}
    >
      <Card
        className={cn(
          'relative p-2',
          run.suites.length > MAX_FITTING_SUITES && 'max-h-[calc(100vh-12rem)] overflow-auto pt-0',
        )}
      >
        <table aria-label="Effects" className="w-full border-separate border-spacing-1">
          <thead className="sticky top-0 z-10">
            <tr>
              <td className={cn(ROW_HEAD, COLUMN_HEAD, 'w-44')} />
              {run.suites.map(({ bundle, cases }) => (
                <th
                  key={bundle}
                  scope="col"
                  className={cn(COLUMN_HEAD, 'min-w-22 p-1 align-bottom text-xs font-medium')}
                  style={{ width: `${80 / run.suites.length}%` }}
                >
                  <BundleDot id={bundle} className="mr-1.5" />
                  {nameOf(run, bundle)}
                  <span className="block text-2xs font-normal text-faint">{plural(cases, 'case')}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr>
              <th scope="row" className={ROW_HEAD}>
                Whole config
              </th>
              {run.suites.map((suite) => (
                <td key={suite.bundle}>
                  <button
                    type="button"
                    className={cn(TILE, 'border')}
                    onClick={() => openCell(run, { suite: suite.bundle })}
                  >
                    <span className="sr-only">{nameOf(run, suite.bundle)}</span>
                    <Score {...suite} />
                    {suite.interval && <span className="text-2xs text-faint">{scoreRange(suite.interval)}</span>}
                  </button>
                </td>
              ))}
            </tr>
            {[...rows].map(([key, row]) => (
              <tr key={key}>
                <th scope="row" className={ROW_HEAD}>
                  {key.split('\n').map((id) => (
                    <BundleChip key={id} id={id} className="flex">
                      {nameOf(run, id)}
                    </BundleChip>
                  ))}
                </th>
                {run.suites.map(({ bundle }) => {
                  const cell = row.find(({ suite }) => suite === bundle);
                  return <td key={bundle}>{cell && <EffectTile run={run} removed={cell.removed} cell={cell} />}</td>;
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </Card>
      {run.effects.map(
        ({ removed, suite, broken }) =>
          broken && (
            <p key={`${removed} ${suite}`} className="text-muted">
              {describeRepairs(removed, broken, run.names, suite)}{' '}
              <button
                type="button"
                className="text-accent hover:underline"
                onClick={() => openCell(run, { suite, removed: [removed] })}
              >
                {listSome(broken.cases, 8)}
              </button>
            </p>
          ),
      )}
    </Section>
  );
}
