import { Check, ChevronRight, CircleHelp, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Candidate, countOutcome, type Outcome, type REVIEW_OUTCOMES } from '#shared/exchange/onboarding.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Card, CodeBlock, Section } from '../../ui/Layout.tsx';

const BADGES: Record<Outcome, ReactNode> = {
  waiting: <Badge>Waiting</Badge>,
  known: <Badge>Known already</Badge>,
  discarded: <Badge>Discarded</Badge>,
  passed: (
    <Badge tone="success" icon={Check}>
      Passed
    </Badge>
  ),
  failed: (
    <Badge tone="danger" icon={X}>
      Failed
    </Badge>
  ),
  unclear: (
    <Badge tone="warning" icon={CircleHelp}>
      Unclear
    </Badge>
  ),
};

export type OnReview = (review: { index: number; outcome: (typeof REVIEW_OUTCOMES)[number] }) => void;

const isForReview = ({ outcome, reviewed }: Candidate) => outcome === 'unclear' || reviewed === true;

function Details({ candidate, index, onReview }: { candidate: Candidate; index: number; onReview?: OnReview }) {
  const { answer, response, document, passage, reason, calls, wasRetrieved, wasCited } = candidate;
  return (
    <div className="flex flex-col gap-3 px-9 pb-3.5">
      <dl className="grid grid-cols-[6rem_1fr] gap-x-3 gap-y-2 wrap-anywhere [&_dt]:text-xs [&_dt]:leading-5 [&_dt]:text-muted">
        <dt>Expected</dt>
        <dd>{answer || 'Nothing'}</dd>
        {response && (
          <>
            <dt>The agent said</dt>
            <dd className="whitespace-pre-line">{response}</dd>
          </>
        )}
        {calls && (
          <>
            <dt>Its trace</dt>
            <dd>
              {wasRetrieved
                ? `It found the source, and ${wasCited ? 'cited' : 'did not cite'} it.`
                : 'It did not find the source.'}
              <span className="block font-mono text-xs whitespace-pre-line text-muted">{calls.join('\n')}</span>
            </dd>
          </>
        )}
        {reason && (
          <>
            <dt>Why</dt>
            <dd>{reason}</dd>
          </>
        )}
        <dt>Passage</dt>
        <dd>
          <p className="mb-1 text-xs/5 text-muted">{document}</p>
          <CodeBlock className="max-h-36 font-sans">{passage}</CodeBlock>
        </dd>
      </dl>
      {onReview && isForReview(candidate) && (
        <div className="flex gap-2">
          <Button size="sm" icon={Check} onClick={() => onReview({ index, outcome: 'passed' })}>
            The answer is right
          </Button>
          <Button size="sm" icon={X} onClick={() => onReview({ index, outcome: 'failed' })}>
            The answer is wrong
          </Button>
          <Button size="sm" variant="ghost" onClick={() => onReview({ index, outcome: 'discarded' })}>
            Discard the question
          </Button>
        </div>
      )}
    </div>
  );
}

interface CandidatesProps {
  candidates: Candidate[];
  /** Absent once nothing can be reviewed. */
  onReview?: OnReview;
}

/** Shows those of `candidates` that `include` picks. A review names a candidate by its place among them all. */
function CandidateList({
  candidates,
  include,
  onReview,
}: CandidatesProps & { include: (candidate: Candidate) => boolean }) {
  return (
    <Card className="divide-y">
      {candidates.map(
        (candidate, index) =>
          include(candidate) && (
            <details key={index} open={isForReview(candidate)} className="group">
              <summary className="flex cursor-default list-none items-center gap-2 px-3 py-2 -outline-offset-2 hover:bg-hover">
                <ChevronRight className="text-faint group-open:rotate-90" />
                <span className="min-w-0 flex-1 not-group-open:truncate">
                  {candidate.question || `A passage of ${candidate.document}`}
                </span>
                {BADGES[candidate.outcome]}
              </summary>
              <Details candidate={candidate} index={index} onReview={onReview} />
            </details>
          ),
      )}
    </Card>
  );
}

const TALLIES = {
  passed: 'Passed',
  failed: 'Failed',
  unclear: 'Unclear',
  known: 'Known already',
  discarded: 'Discarded',
} as const;

/** The count of each outcome, then the questions: first those that wait for a person. */
export function Candidates({ candidates, onReview }: CandidatesProps) {
  return (
    <>
      <Card className="grid grid-cols-5 divide-x">
        {(Object.keys(TALLIES) as (keyof typeof TALLIES)[]).map((outcome) => (
          <div key={outcome} className="px-3.5 py-2.5">
            <div className="text-xl font-semibold tabular-nums">{countOutcome(candidates, outcome)}</div>
            <div className="text-xs text-muted">{TALLIES[outcome]}</div>
          </div>
        ))}
      </Card>
      {candidates.some(isForReview) && (
        <Section
          {...(countOutcome(candidates, 'unclear') > 0 && onReview
            ? {
                title: 'For you to review',
                hint: 'Only these need a person. One that stays unclear is left out of the suite.',
              }
            : { title: 'Unclear to the test' })}
        >
          <CandidateList candidates={candidates} include={isForReview} onReview={onReview} />
        </Section>
      )}
      {!candidates.every(isForReview) && (
        <Section title="Questions" hint="Written by the model. Each keeps the passage that it came from.">
          <CandidateList candidates={candidates} include={(candidate) => !isForReview(candidate)} />
        </Section>
      )}
    </>
  );
}
