import { StudioError } from '#shared/errors.ts';
import type { PortableAgent } from '#shared/exchange/portable-agent.ts';
import { splitRef } from '#shared/models/capabilities.ts';
import { DRY_RUN_MODEL } from '#shared/workspace/agent.ts';
import type { Host } from '../host/host.ts';
import { chooseModel } from '../models/choose.ts';
import type { ChosenModel } from '../models/model.ts';
import { FLAG_CONNECTION } from '../models/target.ts';
import { asEvaluated } from '../release/model.ts';

export async function hostedModel(
  host: Host,
  release: PortableAgent,
  options: { simulate?: boolean; streamAtOnce?: boolean },
): Promise<ChosenModel> {
  const evaluated = splitRef(release.config.model);
  if (evaluated?.connection === FLAG_CONNECTION && !host.options.modelOverride) {
    throw new StudioError(
      'invalid',
      `This release was evaluated with --base-url. Pass that again, with --model ${evaluated.model}.`,
    );
  }
  const model = asEvaluated(await chooseModel(host, release.config.model, release.config.reasoning), release);
  if (model.isDryRun && !options.simulate && host.options.modelOverride?.model !== DRY_RUN_MODEL) {
    throw new StudioError(
      'invalid',
      'No model is set up, and Dry run is no model. Pass --model, or --base-url with it.',
    );
  }
  return options.streamAtOnce ? { ...model, thinksApart: true } : model;
}
