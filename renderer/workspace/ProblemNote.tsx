import type { Problem } from '#shared/workspace/workspace.ts';
import { cn } from '../ui/cn.ts';
import { openDialog } from './dialogs.ts';

/** What is wrong in a file and where. The place opens the file. */
export function ProblemNote({ problem, more = 0, className }: { problem: Problem; more?: number; className?: string }) {
  const { message, place, object, kind } = problem;
  const isAboutId = object && (kind === 'invalid-id' || kind === 'duplicate-id');
  return (
    <div className={cn('rounded-lg bg-danger-soft px-2.5 py-2 text-xs wrap-anywhere', className)}>
      <button
        type="button"
        title={isAboutId ? 'Change the id' : 'Open the file to mend it'}
        className="nodrag rounded text-left font-mono text-2xs text-danger underline decoration-danger/40 underline-offset-2 hover:decoration-danger"
        onClick={() => openDialog(isAboutId ? { purpose: 'rename', target: object } : { purpose: 'mend', problem })}
      >
        {place.file}:{place.line}
      </button>
      <p className="mt-0.5">
        {message}
        {more > 0 && <span className="text-muted"> And {more} more.</span>}
      </p>
    </div>
  );
}
