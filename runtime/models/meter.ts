import type { Model, ModelRequest } from '@openai/agents-core';
import { formatCost, plural } from '#shared/format.ts';
import type { Cap, Charged, Usage } from '#shared/jobs/job.ts';
import { addKnown, type TokenUsage } from '#shared/runs/usage.ts';
import { estimateTokens } from '../formats/token-estimate.ts';
import { type CallObserver, type ChosenModel, ModelError, type Payer } from './model.ts';

export interface Account {
  cap: Cap | null;
  charged: Charged;
  usage: Pick<Usage, 'modelCalls' | 'tokens' | 'cost'>;
}

interface Charge extends Charged {
  /** False once it is known that the provider will not say what it cost. */
  isReported: { tokens: boolean; cost: boolean };
}

const UNITS = ['cost', 'tokens'] as const;

export function plainUsage(input: number, output: number): TokenUsage {
  return { input: Math.round(input), output: Math.round(output), cached: 0, cacheWrite: 0, reasoning: 0 };
}

function sizeOf({ systemInstructions, input, tools }: ModelRequest): number {
  const withoutImages = (_key: string, value: unknown) =>
    typeof value === 'string' && value.startsWith('data:') ? '' : value;
  return estimateTokens(JSON.stringify([systemInstructions, input, tools], withoutImages));
}

/** The error for a call that could pass the cap, which is `amount` in words. */
export type Refuse = (amount: string, unit: keyof Cap) => Error;

const askToRaise: Refuse = (amount) =>
  new ModelError('cap', `The next call could pass the cap of ${amount}. Raise or lift it to go on.`);

/** Counts what models spend, and refuses a call that could pass the cap. A call is charged before it is made. */
export class Meter implements Payer {
  readonly #account: Account;
  readonly #onChange: () => void;
  readonly #refuse: Refuse;
  readonly #settled: Pick<Account, 'charged' | 'usage'>;
  readonly #inFlight = new Set<Charged>();
  /** A search goes on without the embeddings that the cap refused. Nothing may be answered from that. */
  #refusal?: Error;

  constructor(account: Account, onChange = () => {}, refuse = askToRaise) {
    this.#refuse = refuse;
    this.#account = account;
    this.#onChange = onChange;
    this.#settled = structuredClone({ charged: account.charged, usage: account.usage });
  }

  get usage(): Account['usage'] {
    return this.#account.usage;
  }

  /** The unit in which this much more would pass the cap, if any. */
  exceededBy(more: Charged): keyof Cap | undefined {
    const { cap, charged } = this.#account;
    return UNITS.find((unit) => charged[unit] + more[unit] > (cap?.[unit] ?? Infinity) * (1 + 1e-9));
  }

  watch(model: ChosenModel): ChosenModel {
    /** The call with the most input so far, by which the size of a request is turned into the provider's tokens. */
    let largest = { size: 0, input: 0 };
    let mostOutput = 0;

    const begin = (request: ModelRequest, observer: CallObserver) => {
      const size = this.#account.cap ? sizeOf(request) : undefined;
      const input = Math.max(1, largest.input + (size === undefined ? 0 : size - largest.size));
      const price = (usage: TokenUsage) => ({ tokens: usage.input + usage.output, cost: model.costOf(usage) ?? 0 });
      // Where there is a cache, input that is new to it costs most.
      const expected = price({ ...plainUsage(input, mostOutput), cacheWrite: model.cachesFrom ? input : 0 });
      let charge: Charge | undefined;
      this.#reserve(expected);
      return {
        provider: model.open({
          ...observer,
          onUsage(usage, cost) {
            if (usage.input > largest.input) largest = { size: size ?? 0, input: usage.input };
            mostOutput = Math.max(mostOutput, usage.output);
            const isReported = { tokens: true, cost: cost !== null };
            charge = { tokens: usage.input + usage.output, cost: cost ?? 0, isReported };
            observer.onUsage?.(usage, cost);
          },
        }),
        answered(output: unknown) {
          if (charge) return;
          const usage = plainUsage(sizeOf(request), estimateTokens(JSON.stringify(output)));
          mostOutput = Math.max(mostOutput, usage.output);
          charge = { ...price(usage), isReported: { tokens: false, cost: false } };
        },
        // A provider bills a call that is broken off, and not one that it turns down.
        end: () => {
          const brokenOff = request.signal?.aborted ? { ...expected, isReported: { tokens: true, cost: true } } : null;
          this.#settle(expected, charge ?? brokenOff);
        },
      };
    };

    const open = (observer: CallObserver = {}): Model => ({
      async getResponse(request) {
        const call = begin(request, observer);
        try {
          const response = await call.provider.getResponse(request);
          call.answered(response.output);
          return response;
        } finally {
          call.end();
        }
      },
      async *getStreamedResponse(request) {
        const call = begin(request, observer);
        try {
          for await (const event of call.provider.getStreamedResponse(request)) {
            if (event.type === 'response_done') call.answered(event.response.output);
            yield event;
          }
        } finally {
          call.end();
        }
      },
    });
    return { ...model, open, meter: this };
  }

  /** For a paid call that is not to a chat model. What it does not report counts as `expected`. */
  async pay<T extends { tokens: number | null; cost: number | null }>(
    expected: Charged,
    call: () => Promise<T>,
  ): Promise<T> {
    try {
      this.#reserve(expected);
    } catch (error) {
      if (error instanceof Error) this.#refusal = error;
      throw error;
    }
    let charge: Charge | null = null;
    try {
      const paid = await call();
      const isReported = { tokens: paid.tokens !== null, cost: paid.cost !== null };
      charge = { tokens: paid.tokens ?? expected.tokens, cost: paid.cost ?? expected.cost, isReported };
      return paid;
    } finally {
      this.#settle(expected, charge);
    }
  }

  #reserve(expected: Charged): void {
    if (this.#refusal) throw this.#refusal;
    const unit = this.exceededBy(expected);
    if (unit) {
      const most = this.#account.cap?.[unit] ?? 0;
      throw this.#refuse(unit === 'cost' ? formatCost(most) : plural(most, 'token'), unit);
    }
    this.#settled.usage.modelCalls++;
    this.#inFlight.add(expected);
    this.#publish();
    this.#onChange();
  }

  #settle(expected: Charged, charge: Charge | null): void {
    this.#inFlight.delete(expected);
    const { charged, usage } = this.#settled;
    for (const unit of charge ? UNITS : []) {
      charged[unit] += charge?.[unit] ?? 0;
      usage[unit] = addKnown(usage[unit], charge?.isReported[unit] ? charge[unit] : null);
    }
    this.#publish();
  }

  #publish(): void {
    const { charged, usage } = this.#settled;
    this.#account.usage.modelCalls = usage.modelCalls;
    for (const unit of UNITS) {
      const reserved = this.#inFlight.values().reduce((total, each) => total + each[unit], 0);
      this.#account.charged[unit] = charged[unit] + reserved;
      this.#account.usage[unit] = addKnown(usage[unit], reserved);
    }
  }
}
