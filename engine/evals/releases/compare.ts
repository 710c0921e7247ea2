import { stringify } from 'yaml';
import { resolveLeniently } from '#shared/config/resolve.ts';
import type { Authored, Release, ReleaseChange, Restored } from '#shared/evals/release.ts';
import { canonicalJson } from '#shared/json.ts';
import { DEFAULT_MODEL } from '#shared/workspace/agent.ts';
import type { Edit, Field } from '#shared/workspace/edits.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { blobsOf } from '../../store/stored-blobs.ts';
import type { Studio } from '../../studio.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { authoredOf, defaultModelOf, possessive, withNested } from '../draft.ts';
import { currentData } from '../fingerprint.ts';
import { readRelease } from './files.ts';

type Side = Pick<Release, 'config' | 'authored' | 'data'>;
type Texts = Map<string, Pick<ReleaseChange, 'label' | 'language'> & { text: string }>;

async function sideOf(studio: Studio, agent: string, which: number | 'draft'): Promise<Side> {
  if (which !== 'draft') return readRelease(studio, agent, which);
  const workspace = await workspaceOf(studio).load();
  const { config } = resolveLeniently(workspace, agent);
  const model = config.model === DEFAULT_MODEL ? defaultModelOf(studio) : config.model;
  return {
    config: { ...config, model },
    authored: authoredOf(workspace, config),
    data: await currentData(studio, config),
  };
}

function textsOf({ config, authored, data }: Side): Texts {
  const { prompt, name, reasoning, budget, bundles, tasks } = authored.agent;
  const yaml = (label: string, value: unknown) => ({
    label,
    language: 'yaml' as const,
    text: stringify(value, { lineWidth: 0 }),
  });
  const markdown = (label: string, text: string) => ({ label, language: 'markdown' as const, text });
  const texts: Texts = new Map();
  texts.set('agent', yaml('Model and bundles', { name, model: config.model, reasoning, budget, bundles, tasks }));
  texts.set('system', markdown('System prompt', prompt));
  for (const { id, instructions, ...fields } of authored.bundles) {
    texts.set(`${id}/instructions`, markdown(`${possessive(fields.name)} instructions`, instructions));
    texts.set(`${id}/tools`, yaml(`${possessive(fields.name)} tools and settings`, fields));
  }
  return texts.set(
    'data/',
    yaml('Data files', Object.fromEntries(Object.entries(data).map(([path, hash]) => [path, hash.slice(0, 12)]))),
  );
}

export async function diffReleases(
  studio: Studio,
  agent: string,
  from: number | 'draft',
  to: number | 'draft',
): Promise<ReleaseChange[]> {
  const before = textsOf(await sideOf(studio, agent, from));
  const after = textsOf(await sideOf(studio, agent, to));
  return [...new Map([...before, ...after])]
    .map(([key, { label, language }]) => ({
      label,
      language,
      before: before.get(key)?.text ?? null,
      after: after.get(key)?.text ?? null,
    }))
    .filter((change) => change.before !== change.after);
}

type Fields = Partial<Record<Field, unknown>>;

const AGENT_FIELDS = [
  'name',
  'model',
  'reasoning',
  'bundles',
  'budget',
  'tasks',
  'prompt',
] satisfies (keyof Authored['agent'])[];
const BUNDLE_FIELDS = [
  'name',
  'owner',
  'summary',
  'parameters',
  'tools',
  'instructions',
] satisfies (keyof Authored['bundles'][number])[];

function editsTo(target: ObjectRef, now: Fields | undefined, then: Fields, fields: Field[]): Edit[] {
  const differing = fields.filter((field) => canonicalJson(now?.[field]) !== canonicalJson(then[field]));
  if (!now)
    return [{ op: 'create', target, fields: Object.fromEntries(differing.map((field) => [field, then[field]])) }];
  return differing.map((field) => ({ op: 'set', target, field, value: then[field] }));
}

/** Puts the agent, its bundles and their data back as one edit, which can be undone. Suites stay as they are. */
export async function restoreRelease(studio: Studio, agent: string, number: number): Promise<Restored> {
  const { authored, config, data } = await readRelease(studio, agent, number);
  const workspace = await workspaceOf(studio).load();
  const bundleEdits = authored.bundles.flatMap((then) =>
    editsTo(
      { kind: 'bundle', id: then.id },
      workspace.bundles.find(({ id }) => id === then.id),
      then,
      BUNDLE_FIELDS,
    ),
  );
  const agentEdits = editsTo(
    { kind: 'agent', id: agent },
    workspace.agents.find(({ id }) => id === agent),
    authored.agent,
    AGENT_FIELDS,
  );

  const now = await currentData(studio, config);
  const fileEdits: Edit[] = [];
  const missingData: string[] = [];
  // A release file may come from anyone, so it can write only inside its own bundles.
  const isOwn = (path: string) =>
    authored.bundles.some(({ id }) => path.startsWith(`bundles/${id}/`)) && !path.includes('..');
  for (const path of Object.keys({ ...now, ...data }).filter((each) => now[each] !== data[each])) {
    const hash = data[path];
    const content = hash && isOwn(path) ? storedContent(studio, hash) : null;
    if (content) fileEdits.push({ op: 'write-file', path, content: { base64: content.toString('base64') } });
    else if (!hash && isOwn(path)) fileEdits.push({ op: 'remove-file', path });
    else missingData.push(path);
  }
  const edits = [...bundleEdits, ...agentEdits, ...fileEdits];
  if (edits.length > 0) await workspaceOf(studio).edit(`Restore release ${number}`, edits);

  const touched = new Set(
    [...bundleEdits, ...fileEdits].map((edit) =>
      'target' in edit ? edit.target.id : 'path' in edit ? edit.path.split('/')[1] : '',
    ),
  );
  const uses = (id: string) =>
    withNested(resolveLeniently(workspace, id).config.bundles).some((bundle) => touched.has(bundle.id));
  return {
    alsoChanged: workspace.agents.filter(({ id }) => id !== agent && uses(id)).map(({ name }) => name),
    missingData,
  };
}

function storedContent(studio: Studio, hash: string): Buffer | null {
  try {
    return blobsOf(studio).get(hash);
  } catch {
    return null;
  }
}
