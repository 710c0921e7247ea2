import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { CheckCheck, ListChecks } from 'lucide-react';
import { useState } from 'react';
import type { ReviewItem, ReviewQueue } from '#shared/evals/trial.ts';
import { formatCount, formatPercent, plural } from '#shared/format.ts';
import { rpc } from '../../client/api.ts';
import { ArrowList } from '../../ui/ArrowList.tsx';
import { BundleChip } from '../../ui/BundleChip.tsx';
import { Button } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { Card, ListButton, Page, Section } from '../../ui/Layout.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Loading } from '../../ui/Progress.tsx';
import { Segmented } from '../../ui/Toggles.tsx';
import { nameOf } from '../figures/words.ts';
import { openCell } from '../results/next-step.ts';
import { Queue, type ReviewedRun } from './Queue.tsx';

const SAMPLE_SIZE = 20;

const VIEWS = [
  { value: 'unsure', label: 'Unsure' },
  { value: 'fail', label: 'Failures' },
  { value: 'pass', label: 'Passes' },
] as const;

const SAMPLES = {
  fail: { title: 'A sample of the failures', hint: 'Would you have failed these?', none: 'No case failed' },
  pass: { title: 'A sample of the passes', hint: 'A false pass shows nowhere else.', none: 'No case passed' },
};

function Unsure({ run, items, onSample }: { run: ReviewedRun; items: ReviewItem[]; onSample: () => void }) {
  if (items.length > 0) {
    const entries = items.map((item) => ({ ...item, review: item, judged: item }));
    return <Queue run={run} entries={entries} outcome="unsure" />;
  }
  const action = run.source === 'history' && <Button onClick={onSample}>Read a sample of the passes</Button>;
  return (
    <Card>
      <EmptyState icon={CheckCheck} title="Nothing needs a person" action={action}>
        Trials come here when the judge says that it is unsure.
      </EmptyState>
    </Card>
  );
}

function Sample({ run, outcome }: { run: ReviewedRun; outcome: 'pass' | 'fail' }) {
  const [limit, setLimit] = useState(SAMPLE_SIZE);
  const { data: sample, error } = useQuery(
    rpc.evals.sample.queryOptions({ input: { run: run.id, outcome, limit }, placeholderData: keepPreviousData }),
  );
  if (!sample) return error ? <ErrorNotice error={error} /> : <Loading />;
  if (sample.cases === 0) {
    return (
      <Card>
        <EmptyState icon={ListChecks} title={SAMPLES[outcome].none} />
      </Card>
    );
  }
  return (
    <Queue run={run} entries={sample.items} outcome={outcome}>
      <div className="flex h-14 shrink-0 items-center justify-between border-t pr-2 pl-4 text-xs text-muted tabular-nums">
        {`${formatCount(sample.items.length)} of ${plural(sample.cases, 'case')}`}
        {sample.items.length < sample.cases && (
          <Button size="sm" variant="ghost" onClick={() => setLimit(limit + SAMPLE_SIZE)}>
            Draw more
          </Button>
        )}
      </div>
    </Queue>
  );
}

function describeAgreement({ agreed, compared }: ReviewQueue['agreement']): string {
  if (compared === 0)
    return 'Nobody has checked a verdict that the judge was sure of, so how often they agree is unknown.';
  return `People agreed with the judge on ${agreed} of ${plural(compared, 'verdict')} that it was sure of (${formatPercent(agreed / compared)}).`;
}

export function ReviewTab({ run }: { run: ReviewedRun }) {
  const { data: queue, error } = useQuery(rpc.evals.review.queryOptions({ input: { run: run.id } }));
  const [view, setView] = useState<(typeof VIEWS)[number]['value']>('unsure');
  if (!queue) return error ? <ErrorNotice error={error} className="m-6" /> : <Loading />;
  const sample = view === 'unsure' ? undefined : SAMPLES[view];
  return (
    <div className="flex min-h-0 flex-1 flex-col [container-type:size]">
      <Page className="max-w-5xl">
        <Section
          title={sample?.title ?? `${queue.open} to review`}
          hint={[sample?.hint, describeAgreement(queue.agreement)].join(' ')}
          actions={
            run.source === 'history' && (
              <Segmented label="What to review" options={VIEWS} value={view} onChange={setView} />
            )
          }
        >
          {view === 'unsure' ? (
            <Unsure run={run} items={queue.items} onSample={() => setView('pass')} />
          ) : (
            <Sample key={view} run={run} outcome={view} />
          )}
        </Section>
        {queue.flaky.length > 0 && (
          <Section title="Flaky cases" hint="They both passed and failed on the whole config. They block nothing.">
            <Card className="max-h-96 overflow-y-auto p-1.5">
              <ArrowList>
                {queue.flaky.map(({ suite, caseId, passed, scored }) => (
                  <ListButton key={`${suite}/${caseId}`} onClick={() => openCell(run, { suite })}>
                    <BundleChip id={suite} className="w-48">
                      {nameOf(run, suite)}
                    </BundleChip>
                    <span className="flex-1 truncate">{caseId}</span>
                    <span className="text-muted tabular-nums">{`passed ${passed} of ${scored}`}</span>
                  </ListButton>
                ))}
              </ArrowList>
            </Card>
          </Section>
        )}
      </Page>
    </div>
  );
}
