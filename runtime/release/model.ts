import type { ModelSettings } from '@openai/agents-core';
import { StudioError } from '#shared/errors.ts';
import type { PortableAgent } from '#shared/exchange/portable-agent.ts';
import { splitRef } from '#shared/models/capabilities.ts';
import { PROVIDER_TYPES } from '#shared/models/providers.ts';
import type { TokenUsage } from '#shared/runs/usage.ts';
import { modelSettingsFor } from '../harness/settings.ts';
import type { Host } from '../host/host.ts';
import { chooseModel, chooseTarget } from '../models/choose.ts';
import { ENDPOINT_KEY, endpointKey, splitAddress } from '../models/credentials.ts';
import type { ChosenModel } from '../models/model.ts';
import { costAt } from '../models/prices.ts';
import type { LoadOptions } from './types.ts';
import { agentConfigs } from '#shared/workflows/config.ts';

/** `default` and `dry-run` name none. */
export function evaluatedModelId({ config }: PortableAgent): string | undefined {
  return splitRef(config.model)?.model;
}

/** Each step of a workflow that runs an agent, as a release of that agent alone. */
export function stepReleases(release: PortableAgent): [step: string, release: PortableAgent][] {
  const steps = agentConfigs(release.config.workflow ?? { steps: {} });
  return steps.map(([id, config]) => [id, { ...release, modelFacts: undefined, ...release.stepModels?.[id], config }]);
}

/** With the settings that were evaluated and, where this machine does not know them, the model's window and price. */
export function asEvaluated(model: ChosenModel, release: PortableAgent, settings?: ModelSettings): ChosenModel {
  const isEvaluated = splitRef(model.ref)?.model === evaluatedModelId(release);
  const { contextWindow, takesImages, price } = (isEvaluated && release.modelFacts) || {};
  const costOf = (usage: TokenUsage) => model.costOf(usage) ?? (price ? costAt(price, usage) : null);
  const isUnpriced = costOf({ input: 1, cached: 0, cacheWrite: 0, output: 1, reasoning: 0 }) === null;
  // A level that was left out for the eval stays out, though this machine may not know that the model has none.
  const { reasoning: _level, ...unlevelled } = model.settings;
  return {
    ...model,
    settings: { ...(isEvaluated && release.settings ? unlevelled : model.settings), ...release.settings, ...settings },
    contextWindow: model.contextWindow ?? contextWindow ?? null,
    takesImages: model.takesImages || takesImages === true,
    notices: [
      ...model.notices,
      ...(model.noticesFor?.(modelSettingsFor(release.config, {})) ?? []),
      ...(isEvaluated ? [] : [`This runs on ${model.ref}, and the release names ${release.config.model}.`]),
      ...(isUnpriced && release.config.budget?.cost !== undefined
        ? [`${model.ref} has no known price, so its cost is bounded by tokens.`]
        : []),
    ],
    costOf,
    open: (observer) =>
      model.open({ ...observer, onUsage: (usage, cost) => observer?.onUsage?.(usage, cost ?? costOf(usage)) }),
  };
}

/** Through the studio's own client, with its retries and its fixes for each provider. */
export function connectedModel(
  host: Host,
  { config }: PortableAgent,
  connection: NonNullable<LoadOptions['connection']>,
  model: string | undefined,
): Promise<ChosenModel> {
  if (!model) throw new StudioError('invalid', 'The release names no model. Give one as “model”.');
  if (typeof connection === 'string') return chooseModel(host, `${connection}/${model}`, config.reasoning);
  const { apiKey, api, provider = 'generic' } = connection;
  const type = PROVIDER_TYPES.find((known) => known === provider);
  if (!type)
    throw new StudioError('invalid', `There is no provider “${provider}”. Use one of ${PROVIDER_TYPES.join(', ')}.`);
  if (!/^https?:$/.test(URL.parse(connection.baseUrl)?.protocol ?? '')) {
    throw new StudioError('invalid', '“baseUrl” must be an http or https address, such as http://localhost:8080/v1.');
  }
  const { baseUrl, credentials } = splitAddress(connection.baseUrl);
  const key = apiKey?.trim() || endpointKey(host, baseUrl);
  if (key) credentials.set('key', key);
  return chooseTarget(
    host,
    {
      kind: 'remote',
      ref: `${type}/${model}`,
      model,
      connection: { id: type, type, baseUrl, api, secrets: [], models: [] },
      keyAdvice: `Give this server’s key as “apiKey”, or in ${ENDPOINT_KEY}.`,
      credentials: async () => ({ credentials, problem: null }),
    },
    config.reasoning,
  );
}
