import { BaseEdge, EdgeLabelRenderer, type EdgeProps } from '@xyflow/react';
import { memo } from 'react';
import { bundleColor } from '../ui/bundle-color.ts';
import { select } from './actions.ts';
import { FindingBadges } from './FindingBadges.tsx';
import type { LinkEdge } from './graph.ts';
import { LANE } from './layout.ts';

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
  if (!data) return null;
  const { agent, bundle, findings, offset, badgeAt, emphasis, isOff, isOnDemand } = data;
  const [bendEnd, y] = [Math.min(targetX, sourceX + LANE), targetY + offset];
  const pull = Math.max(60, (bendEnd - sourceX) / 2);
  const path = `M${sourceX},${sourceY} C${sourceX + pull},${sourceY} ${bendEnd - pull},${y} ${bendEnd},${y} H${targetX}`;
  const badgeX = alongCurve([sourceX, sourceX + pull, bendEnd - pull, bendEnd], badgeAt);
  const badgeY = alongCurve([sourceY, sourceY, y, y], badgeAt);
  return (
    <>
      <BaseEdge
        path={path}
        interactionWidth={10}
        style={{
          stroke: bundleColor(isOff ? null : bundle),
          strokeOpacity: OPACITY[emphasis],
          strokeWidth: selected ? 3 : emphasis === 'lit' ? 2 : 1.5,
          strokeDasharray: isOff ? '1 5' : isOnDemand ? '6 5' : undefined,
          strokeLinecap: 'round',
        }}
      />
      {findings.length > 0 && emphasis !== 'dimmed' && !isOff && (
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
