import { MODEL_SETTINGS } from '#shared/advice.ts';
import type { Host } from '../host/host.ts';
import { builtInProfile } from './built-in/profile.ts';
import { type Profile, profileOf } from './capabilities.ts';
import { FREE } from './prices.ts';
import type { ModelsSettings } from './settings.ts';
import type { Target } from './target.ts';

const DRY_RUN_NOTICE = 'Dry run is a stand-in, not a model. It checks wiring, not quality.';
const FALLBACK_NOTICE = 'No model is set up, so this uses Dry run, which checks wiring, not quality.';

function dryRunProfile(host: Host, isFallback: boolean): Profile {
  const remedy =
    host.options.kind === 'cli'
      ? 'Choose one in the app, or pass --model or --base-url.'
      : `Choose one under ${MODEL_SETTINGS}.`;
  return {
    capabilities: {
      levels: [],
      defaultLevel: null,
      contextWindow: null,
      maxOutput: null,
      takesImages: false,
      price: FREE,
    },
    costOf: () => 0,
    noticesAt: () => [isFallback ? `${FALLBACK_NOTICE} ${remedy}` : DRY_RUN_NOTICE],
  };
}

export async function profileOfTarget(host: Host, settings: ModelsSettings, target: Target): Promise<Profile> {
  if (target.kind === 'remote') return profileOf(target.connection, target.model, settings.overrides[target.ref]);
  if (target.kind === 'built-in') return builtInProfile(target.file, settings.overrides[target.ref]);
  return dryRunProfile(host, target.isFallback);
}
