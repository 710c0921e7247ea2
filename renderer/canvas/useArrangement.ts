import { useCallback, useMemo, useState } from 'react';
import { create } from 'zustand';
import type { Workspace } from '#shared/workspace/workspace.ts';
import { applyEdits } from '../workspace/applyEdits.ts';
import { arrange, cardOrder, keepOrder } from './layout.ts';

/** Measured heights by card. They outlast the screen, so that coming back to it shifts nothing. */
export const useHeights = create<Record<string, number>>(() => ({}));

/** Where every card is. */
export function useArrangement(workspace: Workspace) {
  const [known, setKnown] = useState(() => ({ workspace, order: cardOrder(workspace) }));
  let { order } = known;
  if (known.workspace !== workspace) {
    order = keepOrder(order, cardOrder(workspace));
    setKnown({ workspace, order });
  }
  const heights = useHeights();
  const boxes = useMemo(() => arrange(order, heights, workspace.layout), [order, heights, workspace.layout]);
  const tidy = useCallback(async () => {
    setKnown((current) => ({ ...current, order: cardOrder(current.workspace) }));
    await applyEdits('Lay out automatically', [{ op: 'reset-layout' }]);
  }, []);
  return { order, boxes, tidy };
}
