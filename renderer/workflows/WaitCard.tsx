import type { ReactNode } from 'react';
import { useMutation } from '@tanstack/react-query';
import { type LucideIcon, Hourglass, MessageCircleQuestionMark, ShieldQuestionMark, TriangleAlert } from 'lucide-react';
import { isResumable } from '#shared/jobs/job.ts';
import { sourcesOf } from '#shared/present/citations.ts';
import { jsonOrText } from '#shared/tools/exact-json.ts';
import { type Wait, type WaitResponse, DOUBT_CHOICES, DOUBT_LABELS, waitInWords } from '#shared/workflows/waits.ts';
import type { WorkflowRunDetails } from '#shared/workflows/run.ts';
import { rpc } from '../client/api.ts';
import { useKeptDraft } from '../client/kept-drafts.ts';
import { Button } from '../ui/Button.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Input } from '../ui/Input.tsx';
import { Card } from '../ui/Layout.tsx';
import { isSubmitKey } from '../ui/keys.ts';
import { Answer } from '../present/Answer.tsx';
import { Value } from '../trace/details/Value.tsx';
import { useAnswerFocus } from './useAnswerFocus.ts';

const ICONS: Record<Wait['kind'], LucideIcon> = {
  question: MessageCircleQuestionMark,
  approval: ShieldQuestionMark,
  doubt: TriangleAlert,
  pause: Hourglass,
};
const LABELS: Record<Wait['kind'], string> = {
  question: 'Question',
  approval: 'Approval',
  doubt: 'Unknown outcome',
  pause: 'Pause',
};

/** What a run waits for, with the way to go on. Key it by the wait's id. */
export function WaitCard({ run, wait }: { run: WorkflowRunDetails; wait: Wait }) {
  const [text, setText] = useKeptDraft(`answer/${run.id}/${wait.id}`, '');
  const done = { onSuccess: () => setText('') };
  const response = useMutation(rpc.workflows.respond.mutationOptions(done));
  const signal = useMutation(rpc.workflows.sendEvent.mutationOptions(done));
  const disabled =
    run.foreign || !isResumable(run.job.status) || [response, signal].some((each) => each.isPending || each.isSuccess);
  const field = useAnswerFocus(wait.kind === 'question' && !disabled);
  const give = (given: Omit<WaitResponse, 'wait'>) => response.mutate({ id: run.id, wait: wait.id, ...given });
  const choice = (label: string, given: Omit<WaitResponse, 'wait'>, variant?: 'primary') => (
    <Button key={label} variant={variant} disabled={disabled} onClick={() => give(given)}>
      {label}
    </Button>
  );
  const typedReply = (label: string, verb: string, send: () => void, isReady: boolean) => (
    <>
      <Input
        ref={field}
        aria-label={label}
        placeholder={label}
        className="w-auto flex-1"
        value={text}
        disabled={disabled}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => isSubmitKey(event) && isReady && send()}
      />
      <Button variant="primary" disabled={disabled || !isReady} onClick={send}>
        {verb}
      </Button>
    </>
  );

  const endsRun = run.decisive.includes(wait.step.step);
  function controls(): ReactNode {
    if (wait.kind === 'approval')
      return [choice('Decline', { approved: false }), choice('Approve', { approved: true }, 'primary')];
    if (wait.kind === 'doubt')
      return DOUBT_CHOICES.toReversed().map((answer) =>
        choice(answer === 'stop' && endsRun ? 'End the run' : DOUBT_LABELS[answer], { answer }),
      );
    if (wait.kind === 'pause') {
      const { event: name } = wait.request;
      const data = text.trim() ? jsonOrText(text) : undefined;
      return (
        name &&
        typedReply(
          'Details, if any',
          'Send the event',
          () => signal.mutate({ id: run.id, name, data, wait: wait.id }),
          true,
        )
      );
    }
    const { options = wait.request.wants === 'boolean' ? ['No', 'Yes'] : [], parent } = wait.request;
    const isOpen = options.length === 0 || parent !== wait.step.id;
    return (
      <>
        {[...new Set(options)].map((answer) => choice(answer, { answer }))}
        {isOpen && typedReply('Your answer', 'Answer', () => give({ answer: text }), text.trim() !== '')}
      </>
    );
  }

  const Icon = ICONS[wait.kind];
  const call = 'call' in wait ? wait.call : undefined;
  const shown = wait.kind === 'approval' && wait.request.shown;
  return (
    <Card
      role="group"
      aria-label={LABELS[wait.kind]}
      className="flex flex-col gap-3 border-line-strong bg-raised p-3.5"
    >
      <div className="flex items-start gap-2">
        <Icon className="mt-0.5 text-muted" />
        <div className="min-w-0 flex-1">
          <p className="font-medium wrap-anywhere whitespace-pre-wrap">{waitInWords(wait)}</p>
          {wait.item && <p className="truncate text-xs text-muted">{wait.item}</p>}
        </div>
        {wait.kind === 'approval' && call?.effect === 'external' && (
          <Badge tone={run.live ? 'warning' : 'neutral'}>{run.live ? 'Really happens' : 'Simulated'}</Badge>
        )}
      </div>
      {(call ?? shown) && (
        <div tabIndex={0} className="relative max-h-80 overflow-y-auto rounded-md bg-sunken p-3">
          {shown ? <Answer text={shown} sources={sourcesOf(run.events)} /> : <Value value={call?.arguments} />}
        </div>
      )}
      {wait.kind === 'pause' && wait.request.event === undefined && (
        <p className="text-xs text-muted">It goes on by itself while the studio is open, or when it is next opened.</p>
      )}
      <div className="flex flex-wrap items-center justify-end gap-2 empty:hidden">
        {wait.kind === 'approval' && endsRun && (
          <p className="flex-1 text-xs text-muted">Declining ends the {wait.item && 'whole '}run.</p>
        )}
        {controls()}
      </div>
    </Card>
  );
}
