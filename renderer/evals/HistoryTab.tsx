import { useQuery } from '@tanstack/react-query';
import { sampleOf, type SuiteResult } from '#shared/evals/measurements.ts';
import type { EvalRun } from '#shared/evals/run.ts';
import { formatMoment, formatPercent } from '#shared/format.ts';
import { rpc } from '../client/api.ts';
import { navigate } from '../client/route.ts';
import { ArrowList } from '../ui/ArrowList.tsx';
import { bundleColor } from '../ui/bundle-color.ts';
import { BundleChip } from '../ui/BundleChip.tsx';
import { Card, ListButton, Page, Section } from '../ui/Layout.tsx';
import { ScorePlot } from './figures/ScorePlot.tsx';
import { StatusBadge } from '../jobs/StatusBadge.tsx';
import { nameOf } from './figures/words.ts';
import { describeUsage } from '../jobs/JobBar.tsx';
import { PLAN_WORDS } from './run/plans.ts';

const MAX_POINTS = 30;

function SuiteHistory({ run, suite }: { run: EvalRun; suite: SuiteResult }) {
  const { data = [] } = useQuery(
    rpc.evals.suiteHistory.queryOptions({ input: { agent: run.agent, suite: suite.bundle } }),
  );
  // Dry run's scores say nothing about a real model's, so the two never share a line.
  const history = data.filter(({ dryRun }) => dryRun === run.dryRun).slice(-MAX_POINTS);
  const points = history.flatMap(({ result: { score, interval, ...counts }, time, model, released }, x) =>
    score === null
      ? []
      : {
          x,
          score,
          interval,
          color: bundleColor(suite.bundle),
          ringed: released !== null,
          title: `${formatMoment(time)} · ${model} · ${formatPercent(score)} over ${sampleOf(counts)}`,
        },
  );
  const name = nameOf(run, suite.bundle);
  const ends = [...new Set([0, history.length - 1])].flatMap((at) =>
    history[at] ? { at, label: formatMoment(history[at].time) } : [],
  );
  const margin = Math.max(0.25, history.length * 0.08);
  return (
    <Card className="p-3">
      <BundleChip id={suite.bundle} className="font-medium">
        {name}
      </BundleChip>
      <ScorePlot
        joined
        label={`${name}, oldest run first: ${points.map(({ score }) => formatPercent(score)).join(', ')}`}
        width={340}
        height={150}
        threshold={suite.threshold}
        xDomain={[-margin, history.length - 1 + margin]}
        xTicks={ends}
        points={points}
      />
    </Card>
  );
}

export function HistoryTab({ run }: { run: EvalRun }) {
  const { data: runs = [] } = useQuery(rpc.evals.runs.queryOptions({ input: { agent: run.agent } }));
  return (
    <Page className="max-w-6xl">
      <Section
        title="Each suite over time"
        hint="A dot is a run, with its 95% interval. The dashed line is the threshold, and a ring marks a release."
      >
        <div className="grid grid-cols-3 gap-3">
          {run.suites.map((suite) => (
            <SuiteHistory key={suite.bundle} run={run} suite={suite} />
          ))}
        </div>
      </Section>
      <Section title="Runs">
        <Card className="p-1.5">
          <ArrowList>
            {runs.map((listing) => (
              <ListButton
                key={listing.id}
                className="gap-4"
                onClick={() => navigate({ screen: 'evals', agent: run.agent, run: listing.id })}
              >
                <span className="flex w-24">
                  <StatusBadge status={listing.verdict ?? listing.status} />
                </span>
                <span className="w-28 tabular-nums">{formatMoment(listing.startedAt)}</span>
                <span className="w-16">{PLAN_WORDS[listing.plan].label}</span>
                <span className="flex-1 truncate text-muted">{listing.dryRun ? 'Dry run' : listing.model}</span>
                <span className="text-xs text-muted tabular-nums">{describeUsage(listing)}</span>
              </ListButton>
            ))}
          </ArrowList>
        </Card>
      </Section>
    </Page>
  );
}
