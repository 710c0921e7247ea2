import { Check } from 'lucide-react';
import { cn } from '../../ui/cn.ts';

const STEPS = ['Add documents', 'Write questions', 'Drop known ones', 'Run the rest', 'Decide'];

export function Steps({ current }: { current: number }) {
  return (
    <ol aria-label="Steps" className="flex items-center gap-2.5 text-xs">
      {STEPS.map((label, index) => (
        <li
          key={label}
          aria-current={index === current ? 'step' : undefined}
          className={cn(
            'flex items-center gap-2 whitespace-nowrap not-last:flex-auto not-last:after:h-px not-last:after:flex-1 not-last:after:bg-line-strong',
            index === current ? 'font-medium' : 'text-muted',
          )}
        >
          <span
            className={cn(
              'grid size-5 place-items-center rounded-full text-2xs font-medium',
              index < current && 'bg-accent-soft text-accent',
              index === current && 'bg-accent-solid text-white',
              index > current && 'border border-line-strong',
            )}
          >
            {index < current ? <Check className="size-3" /> : index + 1}
          </span>
          {label}
        </li>
      ))}
    </ol>
  );
}
