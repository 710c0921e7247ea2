import { useMutation } from '@tanstack/react-query';
import { Check, ChevronRight, CircleHelp, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Candidate, Outcome } from '#shared/exchange/onboarding.ts';
import { rpc } from '../../client/api.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Card, CodeBlock } from '../../ui/Layout.tsx';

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

function Details({ candidate, index }: { candidate: Candidate; index: number }) {
  const review = useMutation(rpc.exchange.onboarding.review.mutationOptions());
  const { answer, response, document, passage, reason, outcome, reviewed } = candidate;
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
        {reason && (
          <>
            <dt>Why</dt>
            <dd>{reason}</dd>
          </>
        )}
        <dt>{document}</dt>
        <dd>
          <CodeBlock className="max-h-36 font-sans">{passage}</CodeBlock>
        </dd>
      </dl>
      {(outcome === 'unclear' || reviewed) && (
        <div className="flex gap-2">
          <Button size="sm" icon={Check} onClick={() => review.mutate({ index, outcome: 'passed' })}>
            The answer is right
          </Button>
          <Button size="sm" icon={X} onClick={() => review.mutate({ index, outcome: 'failed' })}>
            The answer is wrong
          </Button>
          <Button size="sm" variant="ghost" onClick={() => review.mutate({ index, outcome: 'discarded' })}>
            Discard the question
          </Button>
        </div>
      )}
    </div>
  );
}

/** Shows those of `candidates` that `include` picks. A review names a candidate by its place among them all. */
export function CandidateList({
  candidates,
  include,
}: {
  candidates: Candidate[];
  include: (candidate: Candidate) => boolean;
}) {
  return (
    <Card className="divide-y">
      {candidates.map(
        (candidate, index) =>
          include(candidate) && (
            <details key={index} open={candidate.outcome === 'unclear'} className="group">
              <summary className="flex cursor-default list-none items-center gap-2 px-3 py-2 -outline-offset-2 hover:bg-hover">
                <ChevronRight className="text-faint group-open:rotate-90" />
                <span className="min-w-0 flex-1 not-group-open:truncate">
                  {candidate.question || `A passage of ${candidate.document}`}
                </span>
                {BADGES[candidate.outcome]}
              </summary>
              <Details candidate={candidate} index={index} />
            </details>
          ),
      )}
    </Card>
  );
}
