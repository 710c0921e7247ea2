import type { ObjectRef } from '#shared/workspace/ids.ts';
import { useIsChecking } from './useFindings.ts';

/** So that a card with no badge yet is not taken for a card with no conflict. */
export function CheckingNote({ target }: { target: ObjectRef }) {
  return useIsChecking(target) && <span className="shrink-0 self-center text-xs text-faint">Checking…</span>;
}
