import { statSync } from 'node:fs';
import { StudioError } from '#shared/errors.ts';
import type { Capabilities } from '#shared/models/capabilities.ts';
import { apiOf, PROVIDERS } from '#shared/models/providers.ts';
import type { Reasoning } from '#shared/workspace/agent.ts';
import { hashJson } from '../base/hash.ts';
import type { Host } from '../host/host.ts';
import { secretsOf } from '../host/secrets.ts';
import type { Backend } from './backend.ts';
import { builtInBackend } from './built-in/backend.ts';
import { fileProblem, type ModelFile } from './built-in/library.ts';
import { SAMPLING } from './built-in/protocol.ts';
import type { Profile } from './capabilities.ts';
import { dryRunBackend } from './dry-run/backend.ts';
import type { ChosenModel } from './model.ts';
import { profileOfTarget } from './profile.ts';
import { sdkModels } from './sdk-model.ts';
import { modelsSettingsOf } from './settings.ts';
import { connectTo, type RemoteTarget, type Target, targetOf } from './target.ts';
import { levelToSend, type Traits } from './traits.ts';
import { httpBackend } from './wire/http-backend.ts';

interface Source {
  backend: Backend;
  /** Everything on the source's side that can change an answer. */
  identity: unknown;
  stateOwner: string;
  redactKeys?: (text: string) => string;
}

async function remoteSource(
  host: Host,
  target: RemoteTarget,
  capabilities: Capabilities,
  traits: Traits,
): Promise<Source> {
  const { connection, model } = target;
  const { endpoint, key } = await connectTo(host, target);
  const api = apiOf(connection);
  const identity = [connection.type, connection.baseUrl, api, model, connection.pinnedHost];
  // Encrypted reasoning is tied to an organisation, so another key may not be able to read it.
  const stateOwner = hashJson([identity, key]).slice(0, 16);
  const dialect = { model, connection, capabilities, traits, stateOwner, adapter: PROVIDERS[connection.type].adapter };
  return {
    backend: await httpBackend(endpoint, api, dialect),
    identity,
    stateOwner,
    redactKeys: (text) => endpoint.redactKeys(text),
  };
}

function builtInSource(host: Host, file: ModelFile, capabilities: Capabilities): Source {
  const problem = fileProblem(host, file, 'chat');
  if (problem) throw new StudioError('invalid', problem);
  const contextSize = capabilities.contextWindow ?? file.contextWindow;
  const stateOwner = hashJson([file.id, file.bytes, statSync(file.path).mtimeMs]).slice(0, 16);
  return {
    backend: builtInBackend(host, file, contextSize, stateOwner),
    identity: [stateOwner, contextSize, SAMPLING],
    stateOwner,
  };
}

async function sourceOf(host: Host, target: Target, { capabilities, remote }: Profile): Promise<Source> {
  if (target.kind === 'remote' && remote) return remoteSource(host, target, capabilities, remote.traits);
  if (target.kind === 'built-in') return builtInSource(host, target.file, capabilities);
  return { backend: dryRunBackend, identity: target.ref, stateOwner: target.ref };
}

export async function chooseTarget(host: Host, target: Target, reasoning?: Reasoning): Promise<ChosenModel> {
  const profile = await profileOfTarget(host, modelsSettingsOf(host).read(), target);
  const { contextWindow, takesImages, maxOutput } = profile.capabilities;
  const { backend, identity, stateOwner, redactKeys } = await sourceOf(host, target, profile);
  const { remote } = profile;
  const effort = remote ? levelToSend(remote.traits, reasoning) : reasoning;
  const settings = {
    ...(effort && { reasoning: { effort } }),
    ...(maxOutput && { maxTokens: maxOutput }),
  };
  return {
    ref: target.ref,
    reasoning,
    isDryRun: target.kind === 'dry-run',
    identity: hashJson([identity, settings]),
    ...(target.kind === 'remote' && { endpoint: target.connection.baseUrl }),
    stateOwner,
    contextWindow,
    takesImages,
    ...(target.kind === 'built-in' && { maxConcurrency: 1, keepsFewPrompts: true }),
    ...(target.kind === 'remote' && { keepsFewPrompts: PROVIDERS[target.connection.type].keepsFewPrompts }),
    thinksApart: target.kind !== 'remote' || PROVIDERS[target.connection.type].thinksApart?.test(target.model),
    notices: profile.noticesAt(reasoning),
    noticesFor: (needs) => remote?.noticesFor(reasoning, needs) ?? [],
    cachesFrom: remote?.cachesFrom,
    settings,
    redactKeys: redactKeys ?? ((text) => secretsOf(host).redactKeys(text)),
    price: profile.capabilities.price,
    costOf: profile.costOf,
    open: sdkModels(backend, profile.costOf),
  };
}

/** Reads the settings and the keychain once. Keep the result for as many calls as you like. */
export async function chooseModel(host: Host, ref: string, reasoning?: Reasoning): Promise<ChosenModel> {
  return chooseTarget(host, targetOf(host, modelsSettingsOf(host).read(), ref), reasoning);
}
