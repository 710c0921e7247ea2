import { type Cap, type Charged, NO_USAGE, type SpendEstimate } from '#shared/jobs/job.ts';
import { estimateTokens } from '../formats/token-estimate.ts';
import { Host } from '../host/host.ts';
import type { Completion } from './complete.ts';
import { Meter, plainUsage, type Refuse } from './meter.ts';
import { type ChosenModel, ModelError } from './model.ts';
import { modelsSettingsOf } from './settings.ts';
import { StudioError } from '#shared/errors.ts';
import { eventsOf, type RunEvent } from '#shared/runs/events.ts';

export const hasPrice = (model: ChosenModel) => model.costOf(plainUsage(1, 1)) !== null;

const isKnownToCost = (model: ChosenModel) => Boolean(model.costOf(plainUsage(1000, 1000)));

/** The cap that was asked for or, without one, the user's own. Where no dollar could be counted, its tokens hold alone. */
export function capFor(host: Host, asked: Cap | undefined, models: ChosenModel[]): Cap | null {
  if (asked?.cost !== undefined || asked?.tokens !== undefined) return asked;
  const { cost, tokens } = modelsSettingsOf(host).read().cap ?? {};
  const isInTokens = tokens !== undefined && !models.every(hasPrice) && !models.some(isKnownToCost);
  const usual = { cost: isInTokens ? undefined : cost, tokens };
  return usual.cost === undefined && usual.tokens === undefined ? null : usual;
}

export function capProblem(cap: Cap | null | undefined, models: ChosenModel[]): string | undefined {
  const unpriced = cap?.cost === undefined ? undefined : models.find((model) => !hasPrice(model));
  return (
    unpriced &&
    `${unpriced.ref} has no known price, so a cap in dollars cannot be kept. Enter its price under Model details, or cap the tokens instead.`
  );
}

const NOTHING: Charged = { tokens: 0, cost: 0 };

/** What a run that waited has used of its cap. A reply that reported no usage counts as its request's size. */
export function chargedIn(events: readonly RunEvent[], models: ChosenModel[]): Charged {
  const calls = new Map(eventsOf(events, 'model-call').map((call) => [call.id, call]));
  const replies = eventsOf(events, 'model-result').flatMap(({ parent, usage, cost, error }) => {
    if (!usage && error !== undefined) return [];
    const call = calls.get(parent ?? '');
    const used = usage ?? plainUsage(call?.context.reduce((total, { tokens }) => total + tokens, 0) ?? 0, 0);
    const model = models.find(({ ref }) => ref === call?.model);
    return { tokens: used.input + used.output, cost: cost ?? model?.costOf(used) ?? null };
  });
  return [...replies, ...eventsOf(events, 'tool-result').flatMap(({ embeddings }) => embeddings ?? [])].reduce<Charged>(
    (total, { tokens, cost }) => ({ tokens: total.tokens + (tokens ?? 0), cost: total.cost + (cost ?? 0) }),
    NOTHING,
  );
}

function meterFor(cap: Cap | null, models: ChosenModel[], charged: Charged, refuse?: Refuse): Meter {
  const problem = capProblem(cap, models);
  if (problem) throw new StudioError('invalid', problem);
  return new Meter({ cap, charged: { ...charged }, usage: { ...NO_USAGE } }, undefined, refuse);
}

/** For an action that is too short to be a job. */
export function usualMeter(host: Host, models: ChosenModel[], charged = NOTHING): Meter {
  return meterFor(capFor(host, undefined, models), models, charged);
}

export function underUsualCap(host: Host, model: ChosenModel, charged?: Charged): ChosenModel {
  return capFor(host, undefined, [model]) ? usualMeter(host, [model], charged).watch(model) : model;
}

const stopAtCap: Refuse = (amount) => new ModelError('cap', `It stopped at its schedule’s cap of ${amount}.`);

/** For a run that nobody watches. */
export function scheduleMeter(cap: Cap, models: ChosenModel[], charged = NOTHING, refuse = stopAtCap): Meter {
  return meterFor(cap, models, charged, refuse);
}

export function estimateSpend(model: ChosenModel, calls: number, input: number, output: number): SpendEstimate {
  return { model: model.ref, calls, tokens: Math.round(input + output), cost: model.costOf(plainUsage(input, output)) };
}

export function estimateQuestions(model: ChosenModel, questions: Completion[], outputEach: number): SpendEstimate {
  const input = questions.reduce((total, { system = '', user }) => total + estimateTokens(system + user), 0);
  return estimateSpend(model, questions.length, input, questions.length * outputEach);
}
