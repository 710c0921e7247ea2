import { hashOf } from '#runtime/base/hash.ts';
import { VERSION } from '#runtime/base/package.ts';
import { snapshotOf } from '#runtime/harness/snapshot.ts';
import { chooseModel } from '#runtime/models/choose.ts';
import type { ResolvedBundle } from '#shared/config/resolve.ts';
import { releaseFormat } from '#shared/evals/release.ts';
import { type PortableAgent, portableAgentSchema } from '#shared/exchange/portable-agent.ts';
import { plural } from '#shared/format.ts';
import { canonicalJson } from '#shared/json.ts';
import { paths } from '#shared/workspace/paths.ts';
import { latestRelease, readRelease } from '../../evals/releases/files.ts';
import { frozenModel } from '../../jobs/frozen-model.ts';
import type { Studio } from '../../studio/studio.ts';
import { runnableConfig } from '../../workspace/runnable-config.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { withNamedSecrets } from '../bundles/credentials.ts';
import { noteLocalPaths } from '../bundles/shareable.ts';

async function currentAgent(studio: Studio, id: string): Promise<PortableAgent> {
  const workspace = workspaceOf(studio);
  const { config, data } = await snapshotOf(runnableConfig(await workspace.load(), id), workspace.data, hashOf);
  // An export needs no key, so a model that is not set up here keeps the name that the agent gives it.
  const model = await chooseModel(studio.host, config.model, config.reasoning).catch(() => undefined);
  return {
    format: releaseFormat(config),
    agent: id,
    version: VERSION,
    config: { ...config, model: model && !model.isDryRun ? model.ref : config.model },
    settings: { ...(model?.settings ?? (config.reasoning && { reasoning: { effort: config.reasoning } })) },
    modelFacts: model && !model.isDryRun ? frozenModel(model).facts : undefined,
    data,
  };
}

function withoutCredentials(bundles: ResolvedBundle[], notes: string[]): ResolvedBundle[] {
  return bundles.map((bundle) => ({
    ...bundle,
    tools: bundle.tools.map((tool) => ({
      ...tool,
      definition: withNamedSecrets(tool.definition, bundle.id, notes).definition,
      bundles: tool.bundles && withoutCredentials(tool.bundles, notes),
    })),
  }));
}

async function currentOrItsRelease(studio: Studio, id: string, notes: string[]): Promise<PortableAgent> {
  const current = await currentAgent(studio, id);
  const latest = await latestRelease(studio, id);
  const content = ({ config, data }: PortableAgent) => canonicalJson([config, data]);
  if (latest && content(latest) === content(current)) return latest;
  const since = latest ? `It differs from release ${latest.number}` : 'It has no release';
  notes.push(`This is the agent as it is now. ${since}, so it has not passed the gate.`);
  return current;
}

/** What the library loads: a given release, or else the agent as it is now. */
export async function portableAgent(
  studio: Studio,
  id: string,
  release?: number,
): Promise<{ agent: PortableAgent; notes: string[] }> {
  const notes: string[] = [];
  const { config, ...agent } = portableAgentSchema.parse(
    release === undefined ? await currentOrItsRelease(studio, id, notes) : await readRelease(studio, id, release),
  );
  noteLocalPaths(studio, 'A tool or a text of the agent', JSON.stringify(config), notes);
  const files = Object.keys(agent.data).length;
  if (files > 0)
    notes.push(
      `It reads ${plural(files, 'data file')} from the workspace’s ${agent.number ? paths.releaseData : 'bundles'} folder, which must travel with it.`,
    );
  return { agent: { ...agent, config: { ...config, bundles: withoutCredentials(config.bundles, notes) } }, notes };
}
