import { useQuery } from '@tanstack/react-query';
import { Check, CheckCheck, Undo2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EvalRun } from '#shared/evals/run.ts';
import type { ReviewItem, ReviewQueue } from '#shared/evals/trial.ts';
import { formatPercent, plural } from '#shared/format.ts';
import { api, rpc } from '../client/api.ts';
import { runCommand, useCommands } from '../client/commands.ts';
import { ArrowList } from '../ui/ArrowList.tsx';
import { BundleChip } from '../ui/BundleChip.tsx';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Kbd } from '../ui/Kbd.tsx';
import { Card, ListButton, Page, Section } from '../ui/Layout.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Loading } from '../ui/Progress.tsx';
import { OutcomeIcon } from './cell/Outcome.tsx';
import { nameOf } from './figures/words.ts';
import { openCell } from './results/next-step.ts';
import { keepInView, useStepping } from './useStepping.ts';

function Labelled({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div>
      <dt className="text-xs font-medium text-muted">{label}</dt>
      <dd className="wrap-anywhere whitespace-pre-wrap">{children}</dd>
    </div>
  );
}

function Queue({ run, items }: { run: EvalRun; items: ReviewItem[] }) {
  const [item, select] = useStepping(items, ({ key }) => key);
  const decide = async (verdict: ReviewItem['person']) => {
    if (!item) return;
    const at = items.indexOf(item);
    if (verdict) select([...items.slice(at + 1), ...items.slice(0, at)].find(({ person }) => !person));
    await api.evals.decide({ run: run.id, key: item.key, verdict });
  };
  const decisions = [
    {
      id: 'review-undo',
      title: 'Take back',
      icon: Undo2,
      shortcut: 'U',
      disabled: !item?.person,
      run: () => decide(null),
    },
    { id: 'review-fail', title: 'Fail', icon: X, shortcut: 'F', run: () => decide('fail') },
    { id: 'review-pass', title: 'Pass', icon: Check, shortcut: 'P', run: () => decide('pass') },
  ];
  useCommands(decisions.map((decision) => ({ ...decision, group: 'Review' })));
  if (!item) return null;
  return (
    <Card className="flex h-104 overflow-hidden">
      <ArrowList selects role="group" aria-label="Queue" className="w-60 shrink-0 overflow-y-auto border-r p-2">
        {items.map((row) => (
          <ListButton
            key={row.key}
            selected={row === item}
            ref={row === item ? keepInView : undefined}
            onClick={() => select(row)}
          >
            <OutcomeIcon outcome={row.person ?? 'unsure'} />
            <span className="truncate">{row.input[0]}</span>
          </ListButton>
        ))}
      </ArrowList>
      <div className="flex min-w-0 flex-1 flex-col">
        <dl tabIndex={0} className="flex flex-1 flex-col gap-3 overflow-y-auto p-4">
          <Labelled label="The user said">{item.input.join('\n')}</Labelled>
          <Labelled label="The agent answered">{item.output}</Labelled>
          <Labelled label="The rubric">{item.rubric}</Labelled>
          <Labelled label="Why the judge was unsure">{item.judgeReason}</Labelled>
        </dl>
        <div className="flex items-center gap-2 border-t p-3">
          <span className="min-w-0 flex-1 truncate text-xs text-muted">
            {nameOf(run, item.suite)} · {item.caseId} · settles {plural(item.trials, 'trial')}
          </span>
          {decisions.map(({ id, title, icon, shortcut, disabled }) => (
            <Button key={id} icon={icon} disabled={disabled} onClick={() => runCommand(id)}>
              {title}
              <Kbd shortcut={shortcut} />
            </Button>
          ))}
        </div>
      </div>
    </Card>
  );
}

function describeAgreement({ agreed, compared }: ReviewQueue['agreement']): string {
  if (compared === 0)
    return 'Nobody has checked a verdict that the judge was sure of, so how often they agree is unknown.';
  return `People agreed with the judge on ${agreed} of ${plural(compared, 'verdict')} that it was sure of (${formatPercent(agreed / compared)}).`;
}

export function ReviewTab({ run }: { run: EvalRun }) {
  const { data: queue, error } = useQuery(rpc.evals.review.queryOptions({ input: { run: run.id } }));
  if (!queue) return error ? <ErrorNotice error={error} className="m-6" /> : <Loading />;
  return (
    <Page className="max-w-5xl">
      <Section title={`${queue.open} to review`} hint={describeAgreement(queue.agreement)}>
        {queue.items.length > 0 ? (
          <Queue run={run} items={queue.items} />
        ) : (
          <Card>
            <EmptyState icon={CheckCheck} title="Nothing needs a person">
              Trials come here only when the judge says that it is unsure.
            </EmptyState>
          </Card>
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
  );
}
