import { formatCost, formatDuration, plural } from '#shared/format.ts';
import { clamp } from '#shared/numbers.ts';
import type { FailureCause, RunEvent } from '#shared/runs/events.ts';
import { type Budget, DEFAULT_TURNS } from '#shared/workspace/agent.ts';
import { sumOf } from '../harness/view.ts';
import { plainUsage } from '../models/meter.ts';
import type { ChosenModel } from '../models/model.ts';
import { costAt } from '../models/prices.ts';

/** Ends a run, with its sub-agents, as failed. */
export class RunFailure extends Error {
  readonly failure: FailureCause;

  constructor(failure: FailureCause, message: string) {
    super(message);
    this.failure = failure;
  }
}

function spent(cause: FailureCause, limit: string): RunFailure {
  return new RunFailure(cause, `The run used up its budget of ${limit}. Continue it, or raise the agent’s budget.`);
}

/** Dollars for a million tokens, as the dearest models in common use charge. */
const DEAR_PRICE = { input: 15, output: 75 };

type PricedModel = Pick<ChosenModel, 'ref' | 'costOf'>;

/** What answering the present message has taken. Sub-agents draw on the same budget, and a pause does not renew it. */
export class Spending {
  readonly #budget: Budget;
  readonly #events: readonly RunEvent[];
  readonly #model: PricedModel;
  readonly #estimates = new Map<string | null, number>();
  readonly #usersCalls = new Set<string | null>();
  #counted: number;
  #turns = 0;
  #tokens = 0;
  #cost = 0;
  /** What the calls of unknown cost could have cost. */
  #unknownCost = 0;
  #ms = 0;

  constructor(budget: Budget, events: readonly RunEvent[], model: PricedModel) {
    this.#model = model;
    this.#budget = budget;
    this.#events = events;
    this.#counted = events.findLastIndex((event) => event.type === 'completion' && event.status !== 'waiting') + 1;
  }

  #catchUp(): void {
    for (const event of this.#events.slice(this.#counted)) {
      if (event.type === 'model-call' && event.purpose === 'user') {
        this.#usersCalls.add(event.id);
      } else if (event.type === 'model-call') {
        if (!event.purpose) this.#turns++;
        this.#estimates.set(event.id, sumOf(event.context));
      } else if (event.type === 'model-result' && !this.#usersCalls.has(event.parent)) {
        // A provider that reports no usage must not get round the limit.
        const { usage, cost, parent } = event;
        const used = usage ?? plainUsage(this.#estimates.get(parent) ?? 0, 0);
        this.#tokens += used.input + used.output;
        const known = cost ?? (!usage && event.error !== undefined ? 0 : this.#model.costOf(used));
        if (known === null) this.#unknownCost += costAt(DEAR_PRICE, used);
        else this.#cost += known;
      } else if (event.type === 'completion') {
        this.#ms += event.ms ?? 0;
      }
    }
    this.#counted = this.#events.length;
  }

  /** Why no further model call may be made, if so. */
  exhausted(): RunFailure | undefined {
    this.#catchUp();
    const { turns = DEFAULT_TURNS, tokens = Infinity, cost = Infinity } = this.#budget;
    if (this.#turns >= turns) return spent('turn-budget', plural(turns, 'turn'));
    if (this.#tokens >= tokens) return spent('token-budget', plural(tokens, 'token'));
    if (this.#cost >= cost) return spent('cost-budget', formatCost(cost));
    if (tokens < Infinity || this.#cost + this.#unknownCost < cost) return undefined;
    return new RunFailure(
      'setup',
      `${this.#model.ref} has no known price, and the run may have used up its budget of ${formatCost(cost)}. Enter the price under Model details, or add tokens to the agent’s budget.`,
    );
  }

  /** Calls `stop` when the time is up. Returns the timer, if there is a limit. */
  watchTime(stop: (failure: RunFailure) => void): NodeJS.Timeout | undefined {
    const { seconds } = this.#budget;
    if (seconds === undefined) return undefined;
    this.#catchUp();
    const left = clamp(seconds * 1000 - this.#ms, 0, 2 ** 31 - 1);
    return setTimeout(() => stop(spent('time-budget', formatDuration(seconds * 1000))), left);
  }
}
