import { useCallback, useMemo, useState } from 'react';
import { create } from 'zustand';
import type { Workspace } from '#shared/workspace/workspace.ts';
import { applyEdits } from '../workspace/applyEdits.ts';
import { arrange, cardOrder, keepOrder } from './layout.ts';

/** Measured heights by card. They outlast the screen, so that coming back to it shifts nothing. */
export const useHeights = create<Record<string, number>>(() => ({}));

/** Worked out only on opening and on request, so that an edit does not move the other cards. */
function freshLayout(workspace: Workspace) {
  const used = new Set(workspace.agents.flatMap(({ bundles }) => bundles.map(({ use }) => use)));
  return { workspace, order: cardOrder(workspace), usedBundles: used.size };
}

/** Where every card is. */
export function useArrangement(workspace: Workspace) {
  const [known, setKnown] = useState(() => freshLayout(workspace));
  let { order } = known;
  if (known.workspace !== workspace) {
    order = keepOrder(order, cardOrder(workspace));
    setKnown({ ...known, workspace, order });
  }
  const heights = useHeights();
  const boxes = useMemo(
    () => arrange(order, heights, workspace.layout, known.usedBundles),
    [order, heights, workspace.layout, known.usedBundles],
  );
  const tidy = useCallback(async () => {
    setKnown((current) => freshLayout(current.workspace));
    await applyEdits('Lay out automatically', [{ op: 'reset-layout' }]);
  }, []);
  return { order, boxes, tidy };
}
