import { OctagonAlert, TriangleAlert, Zap } from 'lucide-react';
import type { Finding, FindingPlace } from '#shared/conflicts/finding.ts';
import { quote } from '#shared/conflicts/wording.ts';
import { type ObjectRef, SYSTEM_ID } from '#shared/workspace/ids.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';
import { navigate } from '../client/route.ts';
import { currentWorkspace, nameOf } from '../workspace/useWorkspace.ts';
import { mainFile, suitePath } from '#shared/workspace/object-kinds.ts';
import { isWorkflowKey, subjectRef } from '#shared/evals/subject.ts';

export const SEVERITY_LOOK = {
  error: { label: 'Error', tone: 'danger', icon: OctagonAlert },
  conflict: { label: 'Conflict', tone: 'danger', icon: Zap },
  warning: { label: 'Warning', tone: 'warning', icon: TriangleAlert },
} as const;

/** Who says so, where that is not the offline check. */
export const SOURCE_LABELS: Record<Finding['source'], string | null> = {
  rules: null,
  model: 'The model’s opinion',
  measured: 'Measured in an eval',
};

export const textFieldOf = ({ kind }: ObjectRef) => (kind === 'agent' ? 'prompt' : 'instructions');

export function targetOf({ origin, file }: FindingPlace): ObjectRef | undefined {
  if (origin !== SYSTEM_ID) return origin ? { kind: 'bundle', id: origin } : undefined;
  const workflow = /^workflows\/(.+?)(?:\.evals)?\.yaml$/.exec(file)?.[1];
  if (workflow !== undefined) return { kind: 'workflow', id: workflow };
  const id = /^agents\/(.+?)\.(?:md|evals\.yaml)$/.exec(file)?.[1];
  return id === undefined ? undefined : { kind: 'agent', id };
}

export function isIn(place: FindingPlace, { kind, id }: ObjectRef): boolean {
  return kind === 'bundle'
    ? place.origin === id
    : [mainFile({ kind, id }), suitePath({ kind, id })].includes(place.file);
}

/** Null if the place is no sentence, or if the text has moved since it was checked. */
export function rangeIn(
  text: string,
  { start, end, text: sentence }: FindingPlace,
): { start: number; end: number } | null {
  return start !== undefined && end !== undefined && text.slice(start, end) === sentence ? { start, end } : null;
}

export function describePlace(workspace: Workspace | undefined, place: FindingPlace): { name: string; owner?: string } {
  const target = targetOf(place);
  if (!target) return { name: place.file };
  if (target.kind === 'workflow') return { name: nameOf(workspace, target) };
  if (target.kind === 'agent')
    return { name: `${nameOf(workspace, target)}’s ${place.field ? 'system prompt' : 'config'}` };
  return { name: nameOf(workspace, target), owner: workspace?.bundles.find(({ id }) => id === target.id)?.owner };
}

/** Whether the finding's message already holds the whole of this sentence. */
export function isQuoted({ message }: Finding, { text }: FindingPlace): boolean {
  const quoted = quote(text);
  return !quoted.endsWith('…”') && message.includes(quoted.slice(1));
}

export function agentNames(workspace: Workspace | undefined, { agents }: Finding): string {
  return new Intl.ListFormat('en').format(agents.map((id) => nameOf(workspace, subjectRef(id))));
}

export function goToPlace(finding: Finding, place: FindingPlace): void {
  const target = targetOf(place);
  if (!target) return;
  const { start, end, file } = place;
  const agent = finding.agents[0];
  if (start !== undefined && end !== undefined)
    return navigate({ screen: 'editor', target, agent, reveal: { start, end } });
  const isReadable = !currentWorkspace()?.broken.some(({ kind, id }) => kind === target.kind && id === target.id);
  if (isReadable && file === paths.bundle(target.id)) return navigate({ screen: 'editor', target, tab: 'tools' });
  if (isReadable && /evals\.yaml$|\.jsonl$/.test(file)) return navigate({ screen: 'editor', target, tab: 'cases' });
  if (isReadable && target.kind === 'workflow') return navigate({ screen: 'editor', target });
  navigate({ screen: 'canvas', select: target });
}

/** Without the workflows, since a request can be put only to an agent. */
export const agentsAlone = ({ agents }: Finding) => agents.filter((key) => !isWorkflowKey(key));
