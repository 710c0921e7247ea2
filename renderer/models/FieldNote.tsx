import { TriangleAlert } from 'lucide-react';

/** A caution under a control. */
export function FieldNote({ children }: { children: string }) {
  return (
    <p role="status" className="flex gap-1.5 text-xs text-warning">
      <TriangleAlert className="mt-0.5 size-3" />
      <span className="min-w-0 wrap-anywhere">{children}</span>
    </p>
  );
}
