import type { ObjectRef } from '#shared/workspace/ids.ts';
import { objectKey, type Workspace } from '#shared/workspace/workspace.ts';
import { agentsIn } from '#shared/workflows/resolve.ts';

export const GROUPINGS = { plugin: 'By plugin, then owner', owner: 'By owner', none: 'No groups' };

export type Grouping = keyof typeof GROUPINGS;

/** What the user has chosen. Whatever is absent follows from the workspace's size. */
export interface GroupChoices {
  grouping?: Grouping;
  allFolded?: boolean;
  folded?: Record<string, boolean>;
}

export interface Group {
  key: string;
  name: string;
  /** A plugin's. */
  owner?: string;
  /** The keys of its bundles. One that was put elsewhere by hand keeps its slot. */
  members: string[];
  /** Those that it holds, and hides when folded. */
  inside: string[];
  isFolded: boolean;
}

/** What one column can show. */
const FEW_BUNDLES = 12;
const FEW_AGENTS = 6;
/** Past this, a window cannot show every bundle's name. */
const MANY_BUNDLES = 80;

export function isLarge({ agents, bundles }: Pick<Workspace, 'agents' | 'bundles'>): boolean {
  return bundles.length > FEW_BUNDLES || agents.length > FEW_AGENTS;
}

export function groupingIn({ bundles }: Workspace, { grouping }: GroupChoices): Grouping {
  if (grouping) return grouping;
  const areMany = bundles.length > FEW_BUNDLES && bundles.some(({ owner }) => owner);
  return areMany || bundles.some(({ plugin }) => plugin) ? 'plugin' : 'none';
}

/** In the order of their first bundles. */
export function groupBundles(workspace: Workspace, order: ObjectRef[], choices: GroupChoices): Group[] {
  const grouping = groupingIn(workspace, choices);
  if (grouping === 'none') return [];
  const byId = new Map(workspace.bundles.map((bundle) => [bundle.id, bundle]));
  const bundles = order.flatMap(({ kind, id }) => (kind === 'bundle' && byId.get(id)) || []);
  // A few bundles beside a plugin are easier to read without frames, and so is an owner's only bundle.
  const byOwner = choices.grouping !== undefined || bundles.filter(({ plugin }) => !plugin).length > FEW_BUNDLES;
  const named = Map.groupBy(bundles, ({ plugin, owner }) => ((grouping === 'plugin' && plugin) || owner || '').trim());
  return [...named]
    .filter(([name, own]) => own.some(({ plugin }) => plugin === name) || (byOwner && own.length > 1))
    .map(([name, own]): Group => {
      const key = `group:${name}`;
      const members = own.map(({ id }) => objectKey({ kind: 'bundle', id }));
      return {
        key,
        name: name || 'No owner',
        owner: own.find(({ plugin }) => plugin === name)?.owner,
        members,
        inside: members.filter((member) => !(member in workspace.layout)),
        isFolded: choices.folded?.[key] ?? choices.allFolded ?? bundles.length > MANY_BUNDLES,
      };
    })
    .filter(({ inside }) => inside.length > 0);
}

/** One agent and its bundles. Positions that were chosen among all the cards mean nothing here. */
export function narrowedTo(workspace: Workspace, id: string): Workspace {
  const agents = workspace.agents.filter((agent) => agent.id === id);
  const used = new Set(agents.flatMap(({ bundles }) => bundles.map(({ use }) => use)));
  return {
    ...workspace,
    agents,
    bundles: workspace.bundles.filter((bundle) => used.has(bundle.id)),
    workflows: workspace.workflows.filter((workflow) => agentsIn(workflow).includes(id)),
    broken: workspace.broken.filter((ref) => ref.kind === 'bundle' && used.has(ref.id)),
    layout: {},
  };
}
