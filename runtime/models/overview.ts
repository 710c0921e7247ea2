import { totalmem } from 'node:os';
import type { ModelsOverview } from '#shared/api/models.ts';
import type { Cap } from '#shared/jobs/job.ts';
import type { ModelFacts } from '#shared/models/capabilities.ts';
import { PROVIDER_TYPES, PROVIDERS } from '#shared/models/providers.ts';
import type { Host } from '../host/host.ts';
import { secretsOf } from '../host/secrets.ts';
import { libraryOf } from './built-in/library.ts';
import { viewOf } from './connections.ts';
import { modelsSettingsOf } from './settings.ts';
import { namedTarget } from './target.ts';

export function setDefaultModel(host: Host, ref: string | null): void {
  const settings = modelsSettingsOf(host);
  const defaultModel = ref && namedTarget(host, settings.read(), ref).ref;
  settings.update((current) => ({ ...current, defaultModel }));
  host.changed('models');
}

/** Replaces the user's corrections to a model. With none left, the model has no entry. */
export function setOverride(host: Host, ref: string, facts: ModelFacts): void {
  const isEmpty = Object.values(facts).every((value) => value === undefined);
  modelsSettingsOf(host).update(({ overrides: { [ref]: _replaced, ...others }, ...settings }) => ({
    ...settings,
    overrides: isEmpty ? others : { ...others, [ref]: facts },
  }));
  host.changed('models');
}

export async function modelsOverview(host: Host): Promise<ModelsOverview> {
  const settings = modelsSettingsOf(host).read();
  return {
    defaultModel: settings.defaultModel,
    cap: settings.cap,
    forcedModel: host.options.modelOverride?.model ?? null,
    connections: await Promise.all(settings.connections.map((connection) => viewOf(host, connection))),
    environmentKeys: PROVIDER_TYPES.filter((type) => {
      const { keyVariable, isExampleAddress } = PROVIDERS[type];
      return keyVariable && !isExampleAddress && secretsOf(host).fromEnvironment(keyVariable);
    }),
    localModels: libraryOf(host).list(settings),
    memory: totalmem(),
  };
}

export function setUsualCap(host: Host, cap: Cap): void {
  modelsSettingsOf(host).update((current) => ({ ...current, cap }));
  host.changed('models');
}
