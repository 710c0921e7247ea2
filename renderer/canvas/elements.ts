import { Position } from '@xyflow/react';
import type { Finding } from '#shared/conflicts/finding.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { objectKey, type Workspace } from '#shared/workspace/workspace.ts';
import {
  agentKey,
  bundleKey,
  type CardNode,
  edgeSpacing,
  type LinkEdge,
  problemsOf,
  type Selection,
  usersOf,
} from './graph.ts';
import type { Box } from './layout.ts';

const BADGE_PLACES = [0.5, 0.32, 0.68];

/** Everything that decides how the canvas looks. */
export interface Scene {
  workspace: Workspace;
  order: ObjectRef[];
  boxes: Map<string, Box>;
  findings: Map<string, Finding[]>;
  switches: Record<string, string[]>;
  selection?: Selection;
  /** The cards that a selection or a search leaves undimmed. */
  lit?: Set<string>;
}

export function cardNodes({ workspace, order, boxes, findings, switches, selection, lit }: Scene): CardNode[] {
  const agents = new Map(workspace.agents.map((agent) => [agentKey(agent.id), agent]));
  const bundles = new Map(workspace.bundles.map((bundle) => [bundleKey(bundle.id), bundle]));
  const offSomewhere = new Set(Object.values(switches).flat());
  const isOff = ({ kind, id }: ObjectRef) => {
    const users = kind === 'bundle' && offSomewhere.has(id) ? usersOf(workspace, id) : [];
    return users.length > 0 && users.every((user) => switches[user.id]?.includes(id));
  };
  return order.flatMap((target): CardNode[] => {
    const key = objectKey(target);
    const [box, agent, bundle] = [boxes.get(key), agents.get(key), bundles.get(key)];
    if (!box) return [];
    const { x, y, width, height } = box;
    const isAgent = target.kind === 'agent';
    return [
      {
        id: key,
        type: 'card',
        position: { x, y },
        // Sizes and ports are stated, so that a card out of sight need never be drawn to be measured.
        width,
        measured: { width, height },
        handles: [
          isAgent
            ? { type: 'target', position: Position.Left, x: 0, y: height / 2 }
            : { type: 'source', position: Position.Right, x: width, y: height / 2 },
        ],
        selected: selection !== undefined && !selection.bundle && objectKey(selection.target) === key,
        ariaLabel: `${isAgent ? 'Agent' : 'Bundle'} ${(agent ?? bundle)?.name ?? target.id}`,
        data: {
          target,
          agent,
          bundle,
          cases: workspace.caseCounts[key],
          problems: problemsOf(workspace, target),
          findings: findings.get(key) ?? [],
          isDimmed: lit !== undefined && !lit.has(key),
          isOff: isOff(target),
        },
      },
    ];
  });
}

export function linkEdges({ workspace, boxes, findings, switches, selection, lit }: Scene): LinkEdge[] {
  const names = new Map(workspace.bundles.map(({ id, name }) => [id, name]));
  const top = (id: string) => boxes.get(bundleKey(id))?.y ?? 0;
  return workspace.agents.flatMap((agent, rank) => {
    const uses = [...new Map(agent.bundles.map((use) => [use.use, use])).values()]
      .filter(({ use }) => boxes.has(bundleKey(use)))
      .sort((a, b) => top(a.use) - top(b.use));
    return uses.map(({ use: bundle, load }, index): LinkEdge => {
      const [source, target] = [bundleKey(bundle), agentKey(agent.id)];
      const isLit = lit?.has(source) && lit.has(target);
      return {
        id: `${source}/${target}`,
        type: 'link',
        source,
        target,
        selected: selection?.bundle === bundle && selection.target.id === agent.id,
        ariaLabel: `${agent.name} uses ${names.get(bundle) ?? bundle}`,
        data: {
          agent: agent.id,
          bundle,
          findings: findings.get(source)?.filter(({ agents }) => agents.includes(agent.id)) ?? [],
          offset: (index - (uses.length - 1) / 2) * edgeSpacing(uses.length),
          badgeAt: BADGE_PLACES[rank % BADGE_PLACES.length] ?? 0.5,
          emphasis: !lit ? 'plain' : isLit ? 'lit' : 'dimmed',
          isOff: switches[agent.id]?.includes(bundle) ?? false,
          isOnDemand: load === 'on-demand',
        },
      };
    });
  });
}
