import type { Cap } from '#shared/jobs/job.ts';
import type { RunEvent } from '#shared/runs/events.ts';
import type { ChosenModel } from '../../models/model.ts';
import { chargedIn, scheduleMeter } from '../../models/spending.ts';
import type { WorkflowOptions } from '../../workflows/options.ts';

/** The steps' models for one turn of a run, under what its earlier turns have left of the cap. */
export function modelsForTurn(
  models: ReadonlyMap<string, ChosenModel>,
  cap: Cap | undefined,
  events: readonly RunEvent[],
): Pick<WorkflowOptions, 'modelFor' | 'meter'> {
  const all = [...models.values()];
  const meter = cap && scheduleMeter(cap, all, chargedIn(events, all));
  const watched = new Map([...models].map(([step, model]) => [step, meter?.watch(model) ?? model]));
  return {
    meter,
    modelFor(step) {
      const model = watched.get(step);
      if (!model) throw new Error(`The step “${step}” has no model.`);
      return model;
    },
  };
}
