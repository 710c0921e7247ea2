import type { Edge, Node } from '@xyflow/react';
import type { Finding } from '#shared/conflicts/finding.ts';
import type { Agent } from '#shared/workspace/agent.ts';
import type { Bundle } from '#shared/workspace/bundle.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { declaredToolNames } from '#shared/workspace/tools.ts';
import { objectKey, type Problem, type Workspace } from '#shared/workspace/workspace.ts';
import type { Group } from './groups.ts';
import { agentsIn, bundlesIn } from '#shared/workflows/resolve.ts';
import type { Workflow } from '#shared/workflows/workflow.ts';
import { subjectRef } from '#shared/evals/subject.ts';

/** An agent's use of a bundle. */
export type Link = { agent: string; bundle: string };

/** With `bundle`, the selected agent's edge to that bundle. */
export interface Selection {
  target: ObjectRef;
  bundle?: string;
}

export type CardData = {
  target: ObjectRef;
  /** None of the three is set on a broken card. */
  agent?: Agent;
  bundle?: Bundle;
  workflow?: Workflow;
  cases?: number;
  problems: Problem[];
  findings: Finding[];
  isDimmed: boolean;
  /** A bundle that every agent using it has switched off. */
  isOff: boolean;
  /** Among many cards, an agent lists only its worst results. */
  isBrief: boolean;
  /** The bundles that are being dragged over this agent. */
  hovering?: string[];
};

export type GroupData = {
  group: Group;
  bundles: Bundle[];
  findings: Finding[];
  /** Its bundles whose files have a problem. */
  faulty: number;
  isDimmed: boolean;
};

type LinkData = {
  agent: string;
  /** Absent on the one edge that stands for several bundles of a group. */
  bundle?: string;
  /** The height of the gap through which it passes the cards on its way to the lane. */
  gutter?: number;
  /** It passes further agents first, or it would seem to come from one of them. */
  bendsLate?: boolean;
  findings: Finding[];
  /** From the middle of the agent's port, so that its edges arrive side by side. */
  offset: number;
  /** How far along the bend its badge sits, so that badges of different agents miss each other. */
  badgeAt: number;
  emphasis: 'dimmed' | 'plain' | 'lit';
  isOff: boolean;
  isOnDemand: boolean;
};

export type CardNode = Node<CardData, 'card'>;
export type GroupNode = Node<GroupData, 'frame'>;
export type CanvasNode = CardNode | GroupNode;
export type LinkEdge = Edge<LinkData, 'link'>;

const MAX_PORT_HEIGHT = 56;

export function edgeSpacing(edges: number): number {
  return Math.min(6, MAX_PORT_HEIGHT / Math.max(1, edges));
}

export const agentKey = (id: string) => objectKey({ kind: 'agent', id });
export const bundleKey = (id: string) => objectKey({ kind: 'bundle', id });

export const workflowKey = (id: string) => objectKey({ kind: 'workflow', id });

export function usersOf({ agents }: Pick<Workspace, 'agents'>, bundleId: string): Agent[] {
  return agents.filter(({ bundles }) => bundles.some(({ use }) => use === bundleId));
}

export function problemsOf({ problems }: Workspace, target: ObjectRef): Problem[] {
  return problems.filter(({ object }) => object?.kind === target.kind && object.id === target.id);
}

/** Errors that repeat a problem of the workspace are left to that problem. */
export function findingsByCard(findings: Finding[], { problems }: Workspace): Map<string, Finding[]> {
  const said = new Set(problems.map(({ message }) => message));
  const byCard = new Map<string, Finding[]>();
  for (const finding of findings) {
    if (said.has(finding.message)) continue;
    for (const key of new Set([
      ...finding.agents.map((key) => objectKey(subjectRef(key))),
      ...finding.places.map(({ origin }) => bundleKey(origin)),
    ])) {
      const own = byCard.get(key) ?? [];
      own.push(finding);
      byCard.set(key, own);
    }
  }
  return byCard;
}

/** The keys of the selected card and of those it has an edge to. */
export function relatedCards(workspace: Workspace, { target, bundle }: Selection): Set<string> {
  if (target.kind === 'bundle')
    return new Set([objectKey(target), ...usersOf(workspace, target.id).map(({ id }) => agentKey(id))]);
  if (target.kind === 'workflow') {
    const own = workspace.workflows.filter(({ id }) => id === target.id);
    return new Set([
      objectKey(target),
      ...own.flatMap(agentsIn).map(agentKey),
      ...own.flatMap(bundlesIn).map(bundleKey),
    ]);
  }
  const above = workspace.workflows.filter((workflow) => !bundle && agentsIn(workflow).includes(target.id));
  const uses = workspace.agents.find(({ id }) => id === target.id)?.bundles.map(({ use }) => use) ?? [];
  return new Set([
    objectKey(target),
    ...(bundle ? [bundle] : uses).map(bundleKey),
    ...above.map(({ id }) => workflowKey(id)),
  ]);
}

/** Cards that hold every word, those that have them in their name first. */
export function searchCards({ agents, bundles, workflows, broken }: Workspace, search: string): ObjectRef[] {
  const words = search.toLowerCase().match(/\S+/g) ?? [];
  const holdsAll = (texts: (string | undefined)[]) => {
    const text = texts.join('\n').toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const cards = [
    ...agents.map(({ id, name, model, prompt }) => ({ kind: 'agent' as const, id, name, rest: [model, prompt] })),
    ...bundles.map(({ id, name, owner, plugin, summary, instructions, tools }) => ({
      kind: 'bundle' as const,
      id,
      name,
      rest: [owner, plugin, summary, instructions, ...tools.flatMap(declaredToolNames)],
    })),
    ...workflows.map(({ id, name, summary }) => ({ kind: 'workflow' as const, id, name, rest: [summary] })),
    ...broken.map((ref) => ({ ...ref, name: '', rest: [] })),
  ];
  return cards
    .filter(({ id, name, rest }) => holdsAll([id, name, ...rest]))
    .sort((a, b) => Number(holdsAll([b.id, b.name])) - Number(holdsAll([a.id, a.name])))
    .map(({ kind, id }) => ({ kind, id }));
}
