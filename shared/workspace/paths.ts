import { subjectRef } from '../evals/subject.ts';

/** No id starts with an underscore, so this is no agent's folder. */
export const WORKFLOWS_FOLDER = '_workflows';

function subjectPath(key: string): string {
  const { kind, id } = subjectRef(key);
  return kind === 'workflow' ? `${WORKFLOWS_FOLDER}/${id}` : id;
}

/** Paths inside a workspace use forward slashes on every platform. */
export const paths = {
  studio: 'studio.yaml',
  layout: 'layout.json',
  dismissals: 'dismissals.yaml',
  waivers: 'waivers.yaml',
  history: '.studio',
  state: '.studio/state.db',
  agent: (id: string) => `agents/${id}.md`,
  agentSuite: (id: string) => `agents/${id}.evals.yaml`,
  bundleFolder: (id: string) => `bundles/${id}`,
  bundle: (id: string) => `bundles/${id}/bundle.yaml`,
  instructions: (id: string) => `bundles/${id}/instructions.md`,
  bundleSuite: (id: string) => `bundles/${id}/evals.yaml`,
  references: (id: string) => `bundles/${id}/references`,
  workflow: (id: string) => `workflows/${id}.yaml`,
  workflowSuite: (id: string) => `workflows/${id}.evals.yaml`,
  result: (agent: string) => `results/${subjectPath(agent)}.json`,
  /** No id starts with an underscore, so this is no agent's folder. */
  releaseData: 'releases/_data',
  releases: (agent: string) => `releases/${subjectPath(agent)}`,
  release: (agent: string, number: number) => `releases/${subjectPath(agent)}/${number}.json`,
};

/** Names that are one file on macOS and Windows fold to the same text. */
export const foldedPath = (path: string): string => path.normalize().toLowerCase();
