import { ArrowRight } from 'lucide-react';
import { useState } from 'react';
import type { EvalRun } from '#shared/evals/run.ts';
import type { Gate, NextStep, Reason } from '#shared/evals/verdict.ts';
import { formatAge, listSome, plural } from '#shared/format.ts';
import { api } from '../../client/api.ts';
import { describeUsage } from '../../jobs/JobBar.tsx';
import { STATUS_LOOK, StatusBadge } from '../../jobs/StatusBadge.tsx';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Card } from '../../ui/Layout.tsx';
import { NoteDialog } from '../../ui/NoteDialog.tsx';
import { cn } from '../../ui/cn.ts';
import { showError } from '../../ui/toast.ts';
import { toneFill, toneText } from '../../ui/tone.ts';
import { PLAN_WORDS } from '../run/plans.ts';
import { takeStep } from './next-step.ts';

interface RowProps {
  run: EvalRun;
  reason: Reason;
  /** It has its button above, so a reason does not repeat it. */
  mainStep: NextStep;
  onStep: (step: NextStep) => void;
}

function ReasonRow({ run, reason, mainStep, onStep }: RowProps) {
  const { waiver, next } = reason;
  return (
    <li className="flex min-h-10 items-center gap-3 border-t px-4 py-1.5">
      <span className="flex w-24 shrink-0">
        {waiver ? <Badge>Waived</Badge> : <StatusBadge status={reason.verdict} />}
      </span>
      <span className="min-w-0 flex-1">
        {reason.text}
        {reason.cases && <span className="block text-xs wrap-anywhere text-muted">{listSome(reason.cases, 12)}</span>}
        {waiver && <span className="block text-xs text-muted">“{waiver.note}”</span>}
      </span>
      {!waiver && next.action !== 'waive' && JSON.stringify(next) !== JSON.stringify(mainStep) && (
        <Button size="sm" onClick={() => onStep(next)}>
          {next.label}
        </Button>
      )}
      {waiver && (
        <Button
          size="sm"
          variant="ghost"
          onClick={() => api.evals.unwaive({ agent: run.agent, reason: reason.id }).catch(showError)}
        >
          Withdraw waiver
        </Button>
      )}
      {!waiver && reason.waivable && (
        <Button size="sm" variant="ghost" onClick={() => onStep({ action: 'waive', reason: reason.id, label: '' })}>
          Waive…
        </Button>
      )}
    </li>
  );
}

export function VerdictPanel({ run, gate }: { run: EvalRun; gate: Gate }) {
  const [waiving, setWaiving] = useState<Reason>();
  const onStep = (step: NextStep) =>
    step.action === 'waive'
      ? setWaiving(gate.reasons.find(({ id }) => id === step.reason))
      : void takeStep(run, step).catch(showError);
  const isStale = run.stale.length > 0;
  const { label, tone: liveTone, icon: Icon } = STATUS_LOOK[gate.verdict];
  const tone = isStale ? 'neutral' : liveTone;
  const next: NextStep = isStale
    ? { action: 'run', plan: run.plan === 'full' ? 'full' : 'quick', label: 'Run again' }
    : gate.next;
  const facts = [
    `${PLAN_WORDS[run.plan].label} plan`,
    run.dryRun ? 'Dry run' : run.model,
    run.reasoning && `reasoning ${run.reasoning}`,
    describeUsage(run),
    formatAge(run.updatedAt),
  ];
  return (
    <Card role="region" aria-label="Verdict">
      <div className="flex items-center gap-4 p-4">
        <div className={cn('grid size-11 shrink-0 place-items-center rounded-xl', toneFill[tone], toneText[tone])}>
          <Icon className="size-5.5" />
        </div>
        <div className="min-w-0 flex-1">
          <h2 className="text-base">
            <span className={cn('font-semibold', toneText[tone])}>{label}.</span> {gate.sentence}
          </h2>
          <p className="text-xs text-muted">{facts.filter(Boolean).join(' · ')}</p>
        </div>
        <Button variant="primary" onClick={() => onStep(next)}>
          {next.label}
          <ArrowRight />
        </Button>
      </div>
      <ul>
        {gate.reasons.map((reason) => (
          <ReasonRow key={reason.id} run={run} reason={reason} mainStep={next} onStep={onStep} />
        ))}
      </ul>
      {gate.notes.length > 0 && (
        <details open={gate.notes.length <= 2} className="border-t px-4 py-2 text-xs text-muted">
          <summary className="w-fit cursor-pointer font-medium">{plural(gate.notes.length, 'caveat')}</summary>
          <ul className="mt-1">
            {gate.notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </details>
      )}
      {waiving && (
        <NoteDialog
          title="Waive this reason"
          description={waiving.text}
          label="Why is this acceptable?"
          hint="The note is kept in the workspace, and shown with every verdict and release that rests on it."
          action="Waive"
          onSubmit={(note) => api.evals.waive({ run: run.id, reason: waiving.id, note })}
          onClose={() => setWaiving(undefined)}
        />
      )}
    </Card>
  );
}
