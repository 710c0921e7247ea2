import { useViewportStore } from '@xyflow/react';
import { useCallback, useMemo, useState, useSyncExternalStore } from 'react';
import { create } from 'zustand';
import type { Workspace } from '#shared/workspace/workspace.ts';
import { applyEdits } from '../workspace/applyEdits.ts';
import { type GroupChoices, groupBundles } from './groups.ts';
import { agentKey, workflowKey } from './graph.ts';
import { agentsIn } from '#shared/workflows/resolve.ts';
import { arrange, bestShape, type Shape } from './layout.ts';
import { cardOrder, keepOrder } from './order.ts';
import { MARGIN } from './useCamera.ts';

/** Measured heights by card. They outlast the screen, so that coming back to it shifts nothing. */
export const useHeights = create<Record<string, number>>(() => ({}));

/** Set while the user has the view somewhere of their own, where cards must not be dealt anew under them. */
const useHeldShape = create<{ shape?: Shape }>(() => ({}));

const TOP_BAR = 48;

function onResize(listener: () => void) {
  addEventListener('resize', listener);
  return () => removeEventListener('resize', listener);
}

/** Where every card is. The shape follows the window's width and not the canvas's, so that the inspector moves no card. */
export function useArrangement(workspace: Workspace, choices: GroupChoices, only?: string) {
  // The order is worked out only on opening and on request, so that an edit does not move the other cards.
  const [known, setKnown] = useState(() => ({ workspace, only, order: cardOrder(workspace) }));
  let { order } = known;
  if (known.workspace !== workspace) {
    order = keepOrder(known.only === only ? order : [], cardOrder(workspace));
    setKnown({ workspace, only, order });
  }
  const width = useSyncExternalStore(onResize, () => innerWidth - 2 * MARGIN.x);
  const height = useViewportStore((view) => view.height || innerHeight - TOP_BAR) - MARGIN.top - MARGIN.bottom;
  const heights = useHeights();
  const groups = useMemo(() => groupBundles(workspace, order, choices), [workspace, order, choices]);
  const cards = useMemo(() => {
    const runs = workspace.workflows.map((each) => [workflowKey(each.id), agentKey(agentsIn(each)[0] ?? '')] as const);
    return { order, groups, heights, runs: Object.fromEntries(runs) };
  }, [order, groups, heights, workspace.workflows]);
  const held = useHeldShape((state) => state.shape);
  const shape = useMemo(() => held ?? bestShape(cards, { width, height }), [held, cards, width, height]);
  const boxes = useMemo(() => arrange(cards, shape, workspace.layout), [cards, shape, workspace.layout]);
  const tidy = useCallback(async () => {
    setKnown((current) => ({ ...current, order: cardOrder(current.workspace) }));
    if (!only) await applyEdits('Lay out automatically', [{ op: 'reset-layout' }]);
  }, [only]);
  const holdShape = (isHeld: boolean) => useHeldShape.setState({ shape: isHeld ? shape : undefined });
  return { order, groups, boxes, tidy, holdShape };
}
