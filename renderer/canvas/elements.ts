import { Position } from '@xyflow/react';
import type { Finding } from '#shared/conflicts/finding.ts';
import { plural } from '#shared/format.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { objectKey, type Workspace } from '#shared/workspace/workspace.ts';
import {
  agentKey,
  bundleKey,
  type CanvasNode,
  edgeSpacing,
  type LinkEdge,
  problemsOf,
  type Selection,
  usersOf,
  workflowKey,
} from './graph.ts';
import { type Group, isLarge } from './groups.ts';
import { type Box, BUNDLE_GAP, FRAME, LANE_START } from './layout.ts';
import { agentsIn } from '#shared/workflows/resolve.ts';
import { OBJECT_KINDS } from '#shared/workspace/object-kinds.ts';

const BADGE_PLACES = [0.5, 0.32, 0.68];

/** Everything that decides how the canvas looks. */
export interface Scene {
  workspace: Workspace;
  order: ObjectRef[];
  groups: Group[];
  boxes: Map<string, Box>;
  findings: Map<string, Finding[]>;
  switches: Record<string, string[]>;
  selection?: Selection;
  /** The cards that a selection or a search leaves undimmed. */
  lit?: Set<string>;
}

/** Sizes and ports are stated, so that a card out of sight need never be drawn to be measured. */
function placed(id: string, { x, y, width, height }: Box, kind: ObjectRef['kind'] = 'bundle') {
  const left = { type: 'target', position: Position.Left, x: 0, y: height / 2 } as const;
  const right = { type: 'source', position: Position.Right, x: width, y: height / 2 } as const;
  const handles = { bundle: [right], agent: [left, right], workflow: [left] }[kind];
  return { id, position: { x, y }, width, measured: { width, height }, handles };
}

const findingsAt = (findings: Scene['findings'], keys: string[]) => [
  ...new Set(keys.flatMap((key) => findings.get(key) ?? [])),
];

export function canvasNodes({
  workspace,
  order,
  groups,
  boxes,
  findings,
  switches,
  selection,
  lit,
}: Scene): CanvasNode[] {
  const agents = new Map(workspace.agents.map((agent) => [agentKey(agent.id), agent]));
  const bundles = new Map(workspace.bundles.map((bundle) => [bundleKey(bundle.id), bundle]));
  const targets = new Map(order.map((target) => [objectKey(target), target]));
  const groupsByKey = new Map(groups.map((group) => [group.key, group]));
  const faulty = new Set(workspace.problems.flatMap(({ object }) => (object ? objectKey(object) : [])));
  const offSomewhere = new Set(Object.values(switches).flat());
  const isOff = ({ kind, id }: ObjectRef) => {
    const users = kind === 'bundle' && offSomewhere.has(id) ? usersOf(workspace, id) : [];
    return users.length > 0 && users.every((user) => switches[user.id]?.includes(id));
  };
  const groupNode = (group: Group, box: Box): CanvasNode => ({
    ...placed(group.key, box),
    type: 'frame',
    height: box.height,
    selectable: false,
    focusable: false,
    // An open frame lies under the edges, and lets the pointer through to the canvas.
    zIndex: group.isFolded ? 0 : -1,
    style: { pointerEvents: 'none' },
    data: {
      group,
      bundles: group.members.flatMap((key) => bundles.get(key) ?? []),
      findings: findingsAt(findings, group.inside),
      faulty: group.inside.filter((key) => faulty.has(key)).length,
      isDimmed: lit !== undefined && !group.inside.some((key) => lit.has(key)),
    },
  });
  return [...boxes].flatMap(([key, box]): CanvasNode[] => {
    const [group, target, agent, bundle] = [groupsByKey.get(key), targets.get(key), agents.get(key), bundles.get(key)];
    if (!target) return group ? [groupNode(group, box)] : [];
    const workflow = workspace.workflows.find(({ id }) => workflowKey(id) === key);
    return [
      {
        ...placed(key, box, target.kind),
        type: 'card',
        selected: selection !== undefined && !selection.bundle && objectKey(selection.target) === key,
        ariaLabel: `${OBJECT_KINDS[target.kind].label} ${(agent ?? bundle ?? workflow)?.name ?? target.id}`,
        data: {
          target,
          agent,
          bundle,
          workflow,
          cases: workspace.caseCounts[key],
          problems: problemsOf(workspace, target),
          findings: findings.get(key) ?? [],
          isDimmed: lit !== undefined && !lit.has(key),
          isOff: isOff(target),
          isBrief: isLarge(workspace) && workspace.agents.length > 1,
        },
      },
    ];
  });
}

/** A group has one edge to each agent that uses any of it. A bundle that is lit, and not folded away, has its own. */
export function linkEdges({ workspace, groups, boxes, findings, switches, selection, lit }: Scene): LinkEdge[] {
  const names = new Map(workspace.bundles.map(({ id, name }) => [id, name]));
  const holders = new Map(groups.flatMap((group) => group.inside.map((key) => [key, group])));
  const gutterAt = (key: string) => {
    const box = boxes.get(key);
    if (!box || key in workspace.layout || box.x + box.width >= LANE_START - FRAME.padding) return undefined;
    return box.y + box.height + (key.startsWith('group:') ? FRAME.gap : BUNDLE_GAP) / 2;
  };
  return workspace.agents.flatMap((agent, rank) => {
    const target = agentKey(agent.id);
    const isLit = (key: string) => lit !== undefined && lit.has(key) && lit.has(target);
    const bySource = Map.groupBy(new Map(agent.bundles.map((use) => [use.use, use])).values(), ({ use }) => {
      const key = bundleKey(use);
      return isLit(key) && boxes.has(key) ? key : (holders.get(key)?.key ?? key);
    });
    const sources = [...bySource]
      .filter(([source]) => boxes.has(source))
      .sort(([a], [b]) => (boxes.get(a)?.y ?? 0) - (boxes.get(b)?.y ?? 0));
    return sources.map(([source, uses], index): LinkEdge => {
      const keys = uses.map(({ use }) => bundleKey(use));
      const group = keys[0] === source ? undefined : holders.get(keys[0] ?? '');
      const bundle = group ? undefined : uses[0]?.use;
      const used = group ? `${plural(uses.length, 'bundle')} of ${group.name}` : (names.get(bundle ?? '') ?? bundle);
      return {
        id: `${source}/${target}`,
        type: 'link',
        source,
        target,
        selected: bundle !== undefined && selection?.bundle === bundle && selection.target.id === agent.id,
        ariaLabel: `${agent.name} uses ${used}`,
        data: {
          agent: agent.id,
          bundle,
          gutter: gutterAt(source),
          findings: findingsAt(findings, keys).filter(({ agents }) => agents.includes(agent.id)),
          offset: (index - (sources.length - 1) / 2) * edgeSpacing(sources.length),
          badgeAt: BADGE_PLACES[rank % BADGE_PLACES.length] ?? 0.5,
          emphasis: !lit ? 'plain' : keys.some(isLit) ? 'lit' : 'dimmed',
          isOff: uses.every(({ use }) => switches[agent.id]?.includes(use)),
          isOnDemand: uses.every(({ load }) => load === 'on-demand'),
        },
      };
    });
  });
}

/** From each agent to the workflows whose steps run it. */
export function workflowEdges({ workspace, boxes, lit }: Scene): LinkEdge[] {
  return workspace.workflows.flatMap((workflow) =>
    agentsIn(workflow).flatMap((agent): LinkEdge[] => {
      const [source, target] = [agentKey(agent), workflowKey(workflow.id)];
      if (!boxes.has(source) || !boxes.has(target)) return [];
      const emphasis = !lit ? 'plain' : lit.has(source) && lit.has(target) ? 'lit' : 'dimmed';
      const data = {
        agent,
        emphasis,
        bendsLate: true,
        offset: 0,
        badgeAt: 0,
        isOff: false,
        isOnDemand: false,
      } as const;
      const ariaLabel = `${workflow.name} runs ${workspace.agents.find(({ id }) => id === agent)?.name ?? agent}`;
      return [{ id: `${source}/${target}`, type: 'link', source, target, ariaLabel, data: { ...data, findings: [] } }];
    }),
  );
}
