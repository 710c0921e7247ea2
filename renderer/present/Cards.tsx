import { useMutation } from '@tanstack/react-query';
import { Check, type LucideIcon, MessageCircleQuestion, ShieldCheck, X } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { type Approval, approvalOutcome, type Question } from '#shared/present/story.ts';
import { api } from '../client/api.ts';
import { useKeptDraft } from '../client/kept-drafts.ts';
import { backToComposer } from '../thread/composer-focus.ts';
import { Button } from '../ui/Button.tsx';
import { Input } from '../ui/Input.tsx';
import { cn } from '../ui/cn.ts';
import { isSubmitKey } from '../ui/keys.ts';
import { useAnswerFocus } from '../workflows/useAnswerFocus.ts';

interface CardProps {
  icon: LucideIcon;
  label: string;
  item?: string;
  lead: string;
  waiting: boolean;
  /** False while it may have slid under the pointer. */
  isSteady: boolean;
  children: ReactNode;
}

function Card({ icon: Icon, label, item, lead, waiting, isSteady, children }: CardProps) {
  return (
    <section
      aria-label={label}
      tabIndex={-1}
      {...backToComposer}
      className={cn(
        'flex animate-appear flex-col gap-3 rounded-2xl border bg-surface p-5 outline-none',
        waiting && 'border-accent/40 shadow-float',
        !isSteady && 'pointer-events-none',
      )}
    >
      <p className={cn('flex items-center gap-2 text-sm font-medium', waiting ? 'text-accent' : 'text-muted')}>
        <Icon />
        <span className="min-w-0 truncate">{item ? `${label} · ${item}` : label}</span>
      </p>
      <p className="-mt-1 text-[17px] font-medium wrap-anywhere whitespace-pre-wrap">{lead}</p>
      {children}
    </section>
  );
}

function Outcome({ given, children }: { given: boolean; children: string }) {
  return (
    <p className="flex w-fit gap-2 rounded-lg bg-hover px-3 py-1.5 wrap-anywhere whitespace-pre-wrap [&>svg]:mt-1">
      {given ? <Check className="text-success" /> : <X className="text-muted" />}
      {children}
    </p>
  );
}

/** A workflow has no message box to take the focus, so it stays on the card, from where Tab reaches the next. */
function keepFocusOnCard(): void {
  document.activeElement?.closest('section')?.focus({ preventScroll: true });
}

interface LiveProps extends Pick<CardProps, 'isSteady'> {
  /** With none, a card is only looked at, as in a replay. */
  thread?: string;
  /** `thread` is the id of a workflow's run. */
  isWorkflow?: boolean;
}

export function QuestionCard({ question, thread, isWorkflow, isSteady }: LiveProps & { question: Question }) {
  const [typed, setTyped] = useKeptDraft(`answer/${thread}/${question.id}`, '');
  const { mutate, isPending } = useMutation({
    mutationFn: async ({ id, text }: { id: string; text: string }) => {
      await (isWorkflow
        ? api.workflows.respond({ id, wait: question.id, answer: text })
        : api.threads.answer({ id, question: question.id, text }));
    },
    onSuccess: () => setTyped(''),
  });
  const waiting = question.endedAt === null;
  const field = useAnswerFocus(!!isWorkflow && waiting);
  const reply = (text: string) => {
    if (!thread || !text.trim() || isPending) return;
    if (isWorkflow) keepFocusOnCard();
    mutate({ id: thread, text: text.trim() });
  };
  return (
    <Card
      icon={MessageCircleQuestion}
      label="A question for you"
      lead={question.text}
      item={question.item}
      {...{ waiting, isSteady }}
    >
      {!waiting && <Outcome given={question.answer !== null}>{question.answer ?? 'Not answered'}</Outcome>}
      {waiting && question.options.length > 0 && (
        <div inert={!thread} className="flex flex-wrap gap-2">
          {question.options.map((option, index) => (
            <Button
              key={index}
              size="lg"
              className="h-auto min-h-10 max-w-full py-1.5 text-left whitespace-normal"
              onClick={() => reply(question.only?.[index] ?? option)}
            >
              {option}
            </Button>
          ))}
        </div>
      )}
      {waiting && thread && !question.only && (
        <div className="flex gap-2">
          <Input
            ref={field}
            aria-label="Your answer"
            placeholder={question.options.length > 0 ? 'Or answer in your own words' : 'Your answer'}
            className="h-10 text-base"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
            onKeyDown={(event) => isSubmitKey(event) && reply(typed)}
          />
          <Button size="lg" variant="primary" disabled={!typed.trim()} onClick={() => reply(typed)}>
            Answer
          </Button>
        </div>
      )}
    </Card>
  );
}

export function ApprovalCard({ approval, thread, isWorkflow, isSteady }: LiveProps & { approval: Approval }) {
  const { mutate, isPending } = useMutation({
    mutationFn: async ({ id, approved }: { id: string; approved: boolean }) => {
      await (isWorkflow
        ? api.workflows.respond({ id, wait: approval.id, approved })
        : api.threads.decide({ id, approval: approval.id, approved }));
    },
  });
  const waiting = approval.endedAt === null;
  const decide = (approved: boolean) => {
    if (isWorkflow) keepFocusOnCard();
    if (thread) mutate({ id: thread, approved });
  };
  return (
    <Card
      icon={ShieldCheck}
      label="Needs your approval"
      lead={approval.phrase}
      item={approval.item}
      {...{ waiting, isSteady }}
    >
      {approval.details.length > 0 && (
        <dl className="grid grid-cols-[fit-content(35%)_minmax(0,1fr)] gap-x-6 gap-y-1.5">
          {approval.details.map(({ label, value }, index) => (
            <Fragment key={index}>
              <dt className="wrap-break-word text-muted">{label}</dt>
              <dd className="wrap-anywhere whitespace-pre-wrap">{value}</dd>
            </Fragment>
          ))}
        </dl>
      )}
      {waiting ? (
        <div inert={!thread} className="mt-1 flex gap-2">
          <Button size="lg" variant="primary" disabled={isPending} onClick={() => decide(true)}>
            Approve
          </Button>
          <Button size="lg" disabled={isPending} onClick={() => decide(false)}>
            Decline
          </Button>
        </div>
      ) : (
        <Outcome given={approval.approved === true}>{approvalOutcome(approval)}</Outcome>
      )}
    </Card>
  );
}
