import { type OnConnectEnd, type OnNodeDrag, type OnNodesChange, useReactFlow } from '@xyflow/react';
import { useMemo, useRef, useState } from 'react';
import type { Position } from '#shared/workspace/workspace.ts';
import { applyEdits } from '../workspace/applyEdits.ts';
import { connect, select } from './actions.ts';
import type { CardNode } from './graph.ts';
import { contains } from './layout.ts';
import { useHeights } from './useArrangement.ts';

/** Moving cards, and the two drags that connect: from a port, and a bundle's whole card onto an agent. */
export function useCardDrag(resting: CardNode[], holdCamera: () => void) {
  const flow = useReactFlow();
  const [lifted, setLifted] = useState<{ key: string; position: Position }>();
  const [dropTarget, setDropTarget] = useState<string>();
  const [carried, setCarried] = useState<string>();
  const isDragging = useRef(false);

  const cardUnder = (event: MouseEvent | TouchEvent, kind: 'agent' | 'bundle') => {
    const pointer = 'changedTouches' in event ? event.changedTouches[0] : event;
    const point = flow.screenToFlowPosition({ x: pointer?.clientX ?? 0, y: pointer?.clientY ?? 0 });
    return resting.find(
      ({ data, position, measured }) =>
        data[kind] && contains({ width: 0, height: 0, ...position, ...measured }, point),
    );
  };

  const put = async ({ id: key, ariaLabel }: CardNode, position: Position) => {
    holdCamera();
    await applyEdits(`Move ${ariaLabel?.replace(/^\S+ /, '')}`, [{ op: 'move', positions: { [key]: position } }]);
    // The query tells React of the saved position a tick later. Letting go sooner would show the old one.
    setTimeout(() => setLifted((now) => (now?.position === position ? undefined : now)));
  };

  const onNodesChange: OnNodesChange<CardNode> = (changes) => {
    const known = useHeights.getState();
    const grown = changes
      .getByType('dimensions')
      .flatMap(({ id, dimensions }) =>
        dimensions && dimensions.height !== known[id] ? [[id, dimensions.height] as const] : [],
      );
    if (grown.length > 0) useHeights.setState(Object.fromEntries(grown));
    const cardOf = (key: string) => resting.find(({ id }) => id === key);
    const chosen = changes.getByType('select').find(({ selected }) => selected);
    if (chosen) select(cardOf(chosen.id)?.data.target);
    for (const { id, position } of changes.getByType('position')) {
      const card = cardOf(id);
      if (!position || !card) continue;
      setLifted({ key: id, position });
      // An arrow key moves a card without a drag.
      if (!isDragging.current) void put(card, position);
    }
  };

  const onNodeDragStart: OnNodeDrag<CardNode> = (_event, { data }) => {
    isDragging.current = true;
    setCarried(data.bundle?.id);
  };
  const onNodeDrag: OnNodeDrag<CardNode> = (event, { data }) =>
    setDropTarget(data.bundle && cardUnder(event, 'agent')?.id);
  const onNodeDragStop: OnNodeDrag<CardNode> = (event, card) => {
    const { bundle } = card.data;
    const agent = cardUnder(event, 'agent')?.data.agent;
    isDragging.current = false;
    setDropTarget(undefined);
    setLifted(bundle && agent ? undefined : { key: card.id, position: card.position });
    if (bundle && agent) connect({ agent: agent.id, bundle: bundle.id });
    else void put(card, card.position);
  };

  /** Anywhere on the other card will do, not only its port. */
  const onConnectEnd: OnConnectEnd = (event, { fromNode, toNode }) => {
    const ends = resting.filter(({ id }) => id === fromNode?.id || id === toNode?.id);
    const end = (kind: 'agent' | 'bundle') =>
      (ends.find(({ data }) => data[kind]) ?? cardUnder(event, kind))?.data.target.id;
    const [agent, bundle] = [end('agent'), end('bundle')];
    if (agent && bundle) connect({ agent, bundle });
  };

  const nodes = useMemo(
    () =>
      resting.map((node) => {
        if (node.id === lifted?.key) return { ...node, position: lifted.position, zIndex: 2000 };
        return node.id === dropTarget ? { ...node, data: { ...node.data, hovering: carried } } : node;
      }),
    [resting, lifted, dropTarget, carried],
  );
  return { nodes, onNodesChange, onNodeDragStart, onNodeDrag, onNodeDragStop, onConnectEnd };
}
