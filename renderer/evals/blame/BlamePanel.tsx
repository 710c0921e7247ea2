import { Crosshair, PenLine, RotateCw, Wrench } from 'lucide-react';
import { useState } from 'react';
import type { Blame, Part } from '#shared/evals/blame.ts';
import type { EvalRun } from '#shared/evals/run.ts';
import { isActive } from '#shared/jobs/job.ts';
import { navigate } from '../../client/route.ts';
import { describeUsage, JobBar } from '../../jobs/JobBar.tsx';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Card, Page, Section } from '../../ui/Layout.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { cn } from '../../ui/cn.ts';
import { describeDifference, nameOf } from '../figures/words.ts';
import { SearchButton } from '../fixes/SearchButton.tsx';
import { ownerOf } from '../results/next-step.ts';
import { BlameDialog } from './BlameDialog.tsx';
import { FixForm } from './FixForm.tsx';

const isSamePart = (a: Part, b: Part) => a.kind === b.kind && a.at === b.at && a.agent === b.agent;

function showInEditor(blame: Blame, { kind, at, text, agent = blame.agent }: Part): void {
  const where = kind === 'tool' ? { tab: 'tools' as const } : { reveal: { start: at, end: at + text.length } };
  navigate({ screen: 'editor', target: ownerOf(agent, blame.bundle), agent, ...where });
}

/** Every sentence and tool, with those that were cleared fading as the search narrows. */
function Parts({ blame }: { blame: Blame }) {
  return (
    <Card className="py-1.5">
      <ol aria-label="Sentences and tools">
        {blame.parts.map((part, index) => {
          const isCulprit = blame.result?.culprits.some((culprit) => isSamePart(culprit, part));
          const isSuspect = blame.result
            ? blame.result.suspects.some((suspect) => isSamePart(suspect, part))
            : blame.remaining.includes(index);
          return (
            <li
              key={index}
              className={cn(
                'flex items-start gap-3 px-3 py-1',
                isCulprit ? 'bg-danger-soft' : !isSuspect && 'text-faint',
              )}
            >
              <span className="w-5 shrink-0 pt-px text-right text-xs text-faint tabular-nums">
                {part.kind === 'tool' ? <Wrench className="mt-0.5 ml-auto size-3.5" /> : part.line}
              </span>
              <span
                className={cn('min-w-0 flex-1 wrap-anywhere', part.kind === 'tool' && 'font-mono text-xs leading-5')}
              >
                {part.text}
              </span>
              {isCulprit ? (
                <Badge tone="danger" icon={Crosshair}>
                  Culprit
                </Badge>
              ) : (
                isSuspect && <Badge tone="warning">Suspect</Badge>
              )}
              {part.agent && <span className="shrink-0 pt-px text-xs text-faint">{part.agent}</span>}
            </li>
          );
        })}
      </ol>
    </Card>
  );
}

export function BlamePanel({ run, blame }: { run: EvalRun; blame: Blame }) {
  const { result } = blame;
  const [isSearching, setSearching] = useState(false);
  const again = !isActive(blame.status) && (
    <Button size="sm" variant="ghost" icon={RotateCw} onClick={() => setSearching(true)}>
      Search again…
    </Button>
  );
  const search = !blame.lapsed && result?.outcome !== 'no-harm' && (
    <SearchButton
      variant="primary"
      request={{ goal: 'fix', agent: run.agent, run: run.id, bundle: blame.bundle, suite: blame.suite }}
    />
  );
  const rerun = (
    <Button
      size="sm"
      variant="primary"
      onClick={() => navigate({ screen: 'evals', agent: blame.agent, start: 'quick' })}
    >
      Rerun the eval
    </Button>
  );
  return (
    <Page className="max-w-4xl">
      <JobBar job={blame} />
      {blame.lapsed && (
        <Notice tone="accent" action={rerun} className="sticky top-3 z-10 shadow-card">
          The text has changed since this was measured. Rerun the eval to see where the agent stands now.
        </Notice>
      )}
      {result && (
        <Section
          title={result.sentence}
          hint={`${blame.dryRun ? 'Dry run' : blame.model} · ${describeUsage(blame)}`}
          actions={search}
        >
          {result.culprits.map((culprit) => (
            <Card
              key={`${culprit.file}${culprit.kind}${culprit.at}`}
              role="region"
              aria-label="Culprit"
              className="flex items-center gap-4 p-4"
            >
              <div className="min-w-0 flex-1">
                <p className="text-base wrap-anywhere underline decoration-danger decoration-wavy decoration-1 underline-offset-5">
                  {culprit.text}
                </p>
                <p className="mt-2 text-xs text-muted">
                  <span className="font-medium text-danger">{describeDifference(culprit)}</span> · {culprit.file}:
                  {culprit.line}
                </p>
              </div>
              <Button icon={PenLine} disabled={blame.lapsed} onClick={() => showInEditor(blame, culprit)}>
                Show in editor
              </Button>
            </Card>
          ))}
        </Section>
      )}
      {result && result.culprits.length > 0 && <FixForm key={blame.id} blame={blame} culprits={result.culprits} />}
      <Section
        title={`What ${nameOf(run, blame.bundle)} is made of`}
        hint="Halves are left out in turn until the smallest set that recovers the score remains."
        actions={again}
      >
        <Parts blame={blame} />
      </Section>
      {isSearching && (
        <BlameDialog run={run} bundle={blame.bundle} suite={blame.suite} onClose={() => setSearching(false)} />
      )}
    </Page>
  );
}
