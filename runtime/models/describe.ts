import { messageOf } from '#shared/errors.ts';
import { BUILT_IN } from '#shared/models/built-in.ts';
import type { ModelChoice, ModelDescription } from '#shared/models/capabilities.ts';
import { PROVIDERS } from '#shared/models/providers.ts';
import { DRY_RUN_MODEL, type Reasoning } from '#shared/workspace/agent.ts';
import type { Host } from '../host/host.ts';
import { fileProblem, libraryOf } from './built-in/library.ts';
import { profileOfTarget } from './profile.ts';
import { type ModelsSettings, modelsSettingsOf } from './settings.ts';
import { namedTarget, type Target, targetOf } from './target.ts';

/** Providers list these beside their chat models. */
const NOT_FOR_CHAT =
  /embed|whisper|tts|transcribe|dall-e|moderation|realtime|-audio|-image|rerank|^(babbage|davinci|sora|imagen|veo)/;

const UNKNOWN = {
  levels: null,
  defaultLevel: null,
  contextWindow: null,
  maxOutput: null,
  takesImages: false,
  price: null,
};

export const isForChat = (model: string) => !NOT_FOR_CHAT.test(model);

function labelOf(target: Target): Pick<ModelChoice, 'ref' | 'name' | 'group'> {
  const { ref } = target;
  if (target.kind === 'dry-run') return { ref, name: 'Dry run', group: 'No model' };
  if (target.kind === 'built-in') return { ref, name: target.file.name, group: 'On this computer' };
  const { id, type } = target.connection;
  return { ref, name: target.model, group: id === type ? PROVIDERS[type].label : id };
}

function knownRefs(host: Host, settings: ModelsSettings): string[] {
  const typed = [settings.defaultModel ?? '', ...Object.keys(settings.overrides)];
  const remote = settings.connections.flatMap(({ id, type, models }) => {
    const listed = models.length > 0 ? models.map((model) => model.id) : PROVIDERS[type].suggested;
    return [
      ...typed.filter((ref) => ref.startsWith(`${id}/`)),
      ...listed.filter(isForChat).map((model) => `${id}/${model}`),
    ];
  });
  const local = libraryOf(host)
    .list(settings)
    .filter((file) => fileProblem(host, file, 'chat') === null);
  return [...new Set([...local.map(({ id }) => `${BUILT_IN}/${id}`), ...remote, DRY_RUN_MODEL])];
}

/** What a picker offers. It asks no provider: lists are those saved by the last test of each connection. */
export async function modelChoices(host: Host): Promise<ModelChoice[]> {
  const settings = modelsSettingsOf(host).read();
  const choices = knownRefs(host, settings).map(async (ref) => {
    const target = namedTarget(host, settings, ref);
    return { ...labelOf(target), ...(await profileOfTarget(host, settings, target)).capabilities };
  });
  return Promise.all(choices);
}

async function problemOf(host: Host, target: Target): Promise<string | null> {
  if (target.kind === 'remote') return (await target.credentials()).problem;
  return target.kind === 'built-in' ? fileProblem(host, target.file, 'chat') : null;
}

/** What a run on this reference would use, without loading the SDK. A reference that leads nowhere has a `problem`. */
export async function describeModel(host: Host, ref: string, reasoning?: Reasoning): Promise<ModelDescription> {
  const settings = modelsSettingsOf(host).read();
  let target: Target;
  try {
    target = targetOf(host, settings, ref);
  } catch (error) {
    return { ...UNKNOWN, ref, name: ref, group: '', notices: [], problem: messageOf(error), override: {} };
  }
  const profile = await profileOfTarget(host, settings, target);
  return {
    ...labelOf(target),
    ...profile.capabilities,
    notices: profile.noticesAt(reasoning),
    problem: await problemOf(host, target),
    override: settings.overrides[target.ref] ?? {},
  };
}
