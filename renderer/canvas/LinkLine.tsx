import { BaseEdge, EdgeLabelRenderer, type EdgeProps } from '@xyflow/react';
import { memo, use } from 'react';
import { bundleColor } from '../ui/bundle-color.ts';
import { select } from './actions.ts';
import { DetailContext } from './detail.ts';
import { FindingBadges } from './FindingBadges.tsx';
import type { LinkEdge } from './graph.ts';
import { LANE, LANE_START, WORKFLOW_LANE } from './layout.ts';

const OPACITY = { dimmed: 0.12, plain: 0.7, lit: 1 };

function alongCurve([a, b, c, d]: [number, number, number, number], t: number): number {
  return (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t ** 2 * c + t ** 3 * d;
}

/** Bends beside the bundles and then runs straight, so that it reaches a far agent through the gap between nearer ones. */
export const LinkLine = memo(function LinkLine({
  sourceX,
  sourceY,
  targetX,
  targetY,
  selected,
  data,
}: EdgeProps<LinkEdge>) {
  const detail = use(DetailContext);
  if (!data) return null;
  const { agent, bundle, gutter, bendsLate, findings, offset, badgeAt, emphasis, isOff, isOnDemand } = data;
  // A line straight through a row would read as a chain of cards, so it drops into the gap below.
  const straightTo = bendsLate ? Math.max(sourceX, targetX - WORKFLOW_LANE) : sourceX;
  const [x, startY] = gutter === undefined ? [straightTo, sourceY] : [LANE_START, gutter];
  const lead = gutter === undefined ? `H${x}` : `q2,0 2,6 V${gutter - 6} q0,6 6,6 H${x}`;
  const [bendEnd, y] = [Math.min(targetX, x + LANE), targetY + offset];
  const pull = Math.max(60, (bendEnd - x) / 2);
  const path = `M${sourceX},${sourceY} ${lead} C${x + pull},${startY} ${bendEnd - pull},${y} ${bendEnd},${y} H${targetX}`;
  const badgeX = alongCurve([x, x + pull, bendEnd - pull, bendEnd], badgeAt);
  const badgeY = alongCurve([startY, startY, y, y], badgeAt);
  const width = selected ? 3 : emphasis === 'lit' ? 2 : 1.5;
  return (
    <>
      <BaseEdge
        path={path}
        interactionWidth={10}
        style={{
          stroke: bundleColor(isOff ? null : bundle),
          strokeOpacity: OPACITY[emphasis],
          strokeWidth: detail === 'full' ? width : 2 * width,
          strokeDasharray: isOff ? '1 5' : isOnDemand && detail === 'full' ? '6 5' : undefined,
          strokeLinecap: 'round',
        }}
      />
      {findings.length > 0 && detail === 'full' && emphasis !== 'dimmed' && !isOff && (
        <EdgeLabelRenderer>
          <div
            className="nopan pointer-events-auto absolute flex cursor-pointer rounded-md outline"
            style={{
              transform: `translate(-50%, -50%) translate(${badgeX}px, ${badgeY}px)`,
              outlineColor: bundleColor(bundle),
            }}
            onClick={(event) => {
              event.stopPropagation();
              select({ kind: 'agent', id: agent }, bundle);
            }}
          >
            <FindingBadges findings={findings} form="worst" />
          </div>
        </EdgeLabelRenderer>
      )}
    </>
  );
});
