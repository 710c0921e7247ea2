import { useQuery } from '@tanstack/react-query';
import { Plus, Scale } from 'lucide-react';
import { useState } from 'react';
import type { Comparison } from '#shared/evals/compare.ts';
import { describeMissing } from '#shared/evals/harms.ts';
import { formatCost, formatCount, formatMoment, formatPercent, plural } from '#shared/format.ts';
import type { EvalSubject } from '#shared/evals/subjects.ts';
import { rpc } from '../../client/api.ts';
import { JobBar } from '../../jobs/JobBar.tsx';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { Card, Page, Section } from '../../ui/Layout.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Loading } from '../../ui/Progress.tsx';
import { Score } from '../figures/Score.tsx';
import { ScorePlot } from '../figures/ScorePlot.tsx';
import { describeDifference, nameOf, scoreRange } from '../figures/words.ts';
import { MissingResults } from '../run/MissingResults.tsx';
import { CompareDialog } from './CompareDialog.tsx';

/** From zero to just past `largest`, in at most six round steps. */
function roundTicks(largest: number): number[] {
  const magnitude = 10 ** Math.floor(Math.log10(largest / 5));
  const step = ([1, 2, 5].find((factor) => factor * magnitude >= largest / 5) ?? 10) * magnitude;
  return Array.from({ length: Math.floor(largest / step) + 2 }, (_, index) => index * step);
}

/** Against cost where every price is known, and otherwise against tokens: an unknown price is not zero. */
function CostPlot({ comparison: { contenders, cheapest } }: { comparison: Comparison }) {
  const measure = contenders.every(({ metrics }) => metrics.cost !== null) ? 'cost' : 'tokens';
  const format = measure === 'cost' ? formatCost : formatCount;
  const points = contenders.flatMap(({ score, interval, metrics, label, passes }, index) => {
    const x = metrics[measure];
    if (score === null || x === null) return [];
    const color = passes ? 'var(--color-success)' : 'var(--color-faint)';
    return {
      x,
      score,
      interval,
      color,
      ringed: index === cheapest,
      label: index === cheapest ? `${label}: cheapest that passes` : label,
      title: `${formatPercent(score)} at ${format(x)}`,
    };
  });
  if (points.length === 0) return null;
  const ticks = roundTicks(Math.max(...points.map(({ x }) => x)) || 1);
  return (
    <div className="border-b p-3">
      <ScorePlot
        label={`Score against ${measure}`}
        points={points}
        xDomain={[0, ticks.at(-1) ?? 1]}
        xTicks={ticks.map((at) => ({ at, label: format(at) }))}
        xLabel={measure === 'cost' ? 'Cost per trial' : 'Tokens per trial (a price is unknown)'}
      />
    </div>
  );
}

function ComparisonView({ comparison }: { comparison: Comparison }) {
  const { contenders, cheapest } = comparison;
  const suites = contenders[0]?.suites.map(({ bundle }) => bundle) ?? [];
  return (
    <Section
      title={comparison.sentence ?? 'Comparison'}
      hint={`${formatMoment(comparison.startedAt)} · ${plural(comparison.cases, 'shared case')}`}
    >
      <JobBar job={comparison} />
      <MissingResults job={comparison} suites={contenders.flatMap((contender) => contender.suites)} />
      <Card>
        <CostPlot comparison={comparison} />
        <div tabIndex={0} className="overflow-x-auto">
          <table aria-label="Contenders" className="data-table tabular-nums">
            <thead>
              <tr>
                <th>Contender</th>
                <th>Score</th>
                <th>Cost per trial</th>
                {suites.map((suite) => (
                  <th key={suite}>{nameOf(comparison, suite)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {contenders.map((contender, index) => (
                <tr key={index}>
                  <td className="min-w-72">
                    <span className="mr-2 font-medium">{contender.label}</span>
                    {contender.passes && (
                      <Badge tone="success">{index === cheapest ? 'Cheapest that passes' : 'Passes'}</Badge>
                    )}
                    {contender.dryRun && <Badge>Dry run</Badge>}
                    {contender.versusFirst && (
                      <span className="block text-xs text-muted">
                        Against the first: {describeDifference(contender.versusFirst)}
                      </span>
                    )}
                  </td>
                  <td className="whitespace-nowrap">
                    <span className="font-semibold">{formatPercent(contender.score)}</span>{' '}
                    <span className="text-xs text-faint">{contender.interval && scoreRange(contender.interval)}</span>
                  </td>
                  <td>{formatCost(contender.metrics.cost)}</td>
                  {contender.suites.map((suite) => (
                    <td key={suite.bundle}>
                      <Score {...suite} />
                      <span className="block text-xs text-warning">{describeMissing(suite)}</span>
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </Card>
    </Section>
  );
}

export function CompareTab({ agent }: { agent: EvalSubject }) {
  const { data: comparisons, error } = useQuery(rpc.evals.comparisons.queryOptions({ input: { agent: agent.id } }));
  const [starting, setStarting] = useState(false);
  const start = (
    <Button variant="primary" icon={Plus} className="self-end" onClick={() => setStarting(true)}>
      New comparison
    </Button>
  );
  if (!comparisons) return error ? <ErrorNotice error={error} className="m-6" /> : <Loading />;
  return (
    <>
      {comparisons.length > 0 ? (
        <Page className="max-w-5xl gap-5">
          {start}
          {comparisons.map((comparison) => (
            <ComparisonView key={comparison.id} comparison={comparison} />
          ))}
        </Page>
      ) : (
        <EmptyState icon={Scale} title="Find the cheapest model that passes" action={start}>
          Run {agent.name} on other models and reasoning levels, or against another config, on the same cases.
        </EmptyState>
      )}
      {starting && <CompareDialog agent={agent} onClose={() => setStarting(false)} />}
    </>
  );
}
