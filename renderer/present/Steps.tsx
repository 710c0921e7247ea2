import { Check, ChevronRight, Hand, Minus } from 'lucide-react';
import { type Step, STEP_NOTES, stepsSummary, type Turn } from '#shared/present/story.ts';
import { cn } from '../ui/cn.ts';
import { Spinner } from '../ui/Progress.tsx';

function StepList({ steps, waiting, thinking }: { steps: Step[]; waiting?: boolean; thinking?: boolean }) {
  const busy = waiting ? <Hand className="text-accent" /> : <Spinner className="text-accent" />;
  return (
    <ol aria-label="Steps" className="flex flex-col gap-2 text-muted">
      {steps.map(({ id, phrase, state, nested }) => (
        <li key={id} className={cn('flex animate-appear gap-2.5 [&>svg]:mt-1', nested && 'pl-6.5')}>
          {state === 'working' ? busy : state === 'done' ? <Check className="text-success" /> : <Minus />}
          <span className={cn('min-w-0 wrap-anywhere', state === 'working' && 'text-ink')}>
            {phrase}
            {STEP_NOTES[state] && <span className="text-faint"> · {STEP_NOTES[state]}</span>}
          </span>
        </li>
      ))}
      {thinking && (
        <li className="flex items-center gap-2.5 text-ink">
          {busy}
          Thinking
        </li>
      )}
    </ol>
  );
}

/** The steps as they happen, and one line once the turn is over. `writing`: the answer has begun to arrive. */
export function Steps({ turn, writing }: { turn: Turn; writing: boolean }) {
  const { steps, parts, endedAt } = turn;
  if (endedAt === null) {
    const hasReplied = writing || (parts.at(-1)?.kind === 'reply' && (parts.at(-1)?.at ?? 0) > (steps.at(-1)?.at ?? 0));
    const thinking = !hasReplied && steps.every(({ state }) => state !== 'working');
    if (!thinking && steps.length === 0) return null;
    return <StepList steps={steps} thinking={thinking} waiting={parts.some((part) => part.endedAt === null)} />;
  }
  if (steps.length === 0) return null;
  return (
    <details className="group">
      <summary className="flex w-fit cursor-pointer list-none items-center gap-1.5 rounded-md text-muted outline-offset-2 group-open:mb-2.5 hover:text-ink">
        {stepsSummary(turn)}
        <ChevronRight className="transition-transform group-open:rotate-90" />
      </summary>
      <StepList steps={steps} />
    </details>
  );
}
