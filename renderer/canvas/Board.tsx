import '@xyflow/react/dist/base.css';
import './canvas.css';
import { Background, ReactFlow } from '@xyflow/react';
import { type CSSProperties, Suspense, use, useMemo } from 'react';
import { firstPaint } from '../client/first-paint.ts';
import { openEditor, select } from './actions.ts';
import { enterCard } from './card-focus.ts';
import { Card } from './cards/Card.tsx';
import { GroupCard } from './cards/GroupCard.tsx';
import { DetailContext, useDetail } from './detail.ts';
import { canvasNodes, linkEdges, type Scene, workflowEdges } from './elements.ts';
import type { CanvasNode, LinkEdge } from './graph.ts';
import { isLarge } from './groups.ts';
import { LinkLine } from './LinkLine.tsx';
import { Overview } from './Overview.tsx';
import { type Camera, MAX_ZOOM, MIN_ZOOM } from './useCamera.ts';
import { useCardDrag } from './useCardDrag.ts';
import { useUnchanged } from './useUnchanged.ts';

const NODE_TYPES = { card: Card, frame: GroupCard };
const EDGE_TYPES = { link: LinkLine };
/** From this many cards on, only those in view are drawn. From afar most are in view, and keeping them is cheaper. */
const CULLED = 40;

const KEY_HELP =
  'Enter selects, and again goes to the inspector. Then C connects, the arrow keys move, Delete removes and Escape lets go.';
const ARIA_LABELS = { 'node.a11yDescription.default': KEY_HELP, 'node.a11yDescription.keyboardDisabled': KEY_HELP };

// Every card and edge is given these, and would be drawn again with each new one.
function openCard(_event: unknown, { type, data }: CanvasNode): void {
  if (type === 'card' && (data.agent ?? data.bundle ?? data.workflow)) openEditor(data.target);
}

function selectEdge(_event: unknown, { data }: LinkEdge): void {
  if (data) select({ kind: 'agent', id: data.agent }, data.bundle);
}

/** Slow to draw without a graphics card, so the cards go first. */
function Dots() {
  use(firstPaint);
  return <Background gap={22} size={1.3} color="var(--color-line-strong)" />;
}

export function Board({ scene, camera }: { scene: Scene; camera: Camera }) {
  const resting = useUnchanged(useMemo(() => canvasNodes(scene), [scene]));
  const edges = useUnchanged(useMemo(() => [...linkEdges(scene), ...workflowEdges(scene)], [scene]));
  const drag = useCardDrag(scene, resting, camera.hold);
  const hasMany = isLarge(scene.workspace);
  const { detail, enlargement } = useDetail(hasMany);
  // The cards are drawn late, so React Flow may take one for selected that no longer is, and report no change.
  const selectCard = (key?: string) => {
    const node = resting.find(({ id }) => id === key);
    if (node?.type === 'card') select(node.data.target);
  };
  return (
    <DetailContext value={detail}>
      <ReactFlow<CanvasNode, LinkEdge>
        {...drag}
        aria-label="Canvas"
        style={{ '--enlargement': enlargement } as CSSProperties}
        ariaLabelConfig={ARIA_LABELS}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        onNodeDoubleClick={openCard}
        onEdgeClick={selectEdge}
        onKeyDownCapture={(event) => enterCard(event, selectCard)}
        onPaneClick={() => select()}
        onMoveEnd={(event) => event && camera.hold()}
        onlyRenderVisibleElements={detail === 'full' && resting.length >= CULLED}
        minZoom={MIN_ZOOM}
        maxZoom={MAX_ZOOM}
        panOnScroll
        zoomOnDoubleClick={false}
        selectNodesOnDrag={false}
        nodeDragThreshold={4}
        connectionRadius={40}
        connectOnClick={false}
        edgesFocusable={false}
        elevateEdgesOnSelect={false}
        deleteKeyCode={null}
        selectionKeyCode={null}
        multiSelectionKeyCode={null}
        panActivationKeyCode={null}
      >
        <Suspense>{detail === 'full' && <Dots />}</Suspense>
        {hasMany && <Overview boxes={scene.boxes} onMove={camera.hold} />}
      </ReactFlow>
    </DetailContext>
  );
}
