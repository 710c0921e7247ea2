import { type ResolvedConfig, resolveLeniently } from '../config/resolve.ts';
import { workflowConfig, workflowNamed } from '../workflows/config.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { isWorkflowKey, subjectKey } from './subject.ts';
import type { Agent } from '../workspace/agent.ts';

/** An agent or a workflow. `id` is its subject key. */
export interface EvalSubject {
  id: string;
  name: string;
  model: string;
  reasoning?: Agent['reasoning'];
}

/** As much of it as can be resolved. */
export function subjectConfig(workspace: Workspace, key: string): ResolvedConfig {
  if (!isWorkflowKey(key)) return resolveLeniently(workspace, key).config;
  return workflowConfig(workspace, workflowNamed(workspace, key));
}

export function evalSubjects(workspace: Workspace): EvalSubject[] {
  const workflows = workspace.workflows.map((workflow) => workflowConfig(workspace, workflow));
  return [...workspace.agents, ...workflows.map(({ agent: id, name, model }) => ({ id, name, model }))];
}

/** A bare id means the agent where there is one. */
export function subjectMeant({ agents, workflows, broken }: Workspace, name: string): string {
  const refs = [
    ...agents.map(({ id }) => ({ kind: 'agent', id }) as const),
    ...workflows.map(({ id }) => ({ kind: 'workflow', id }) as const),
    ...broken.filter(({ kind }) => kind !== 'bundle'),
  ].filter(({ id }) => id === name);
  return refs[0] && refs.every(({ kind }) => kind === 'workflow') ? subjectKey(refs[0]) : name;
}
