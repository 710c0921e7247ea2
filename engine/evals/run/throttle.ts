import type { Progress } from '#shared/jobs/job.ts';

export const DEFAULT_CONCURRENCY = 8;

/** A refused setting comes back fast, so a slow first answer need not hold the others up for long. */
const FIRST_CALL_MS = 1000;

/** How many trials may run at once: one until the model has answered, then the most that rate limits allow. */
export class Throttle {
  readonly #most: number;
  #allowed: number;
  #aloneUntil?: number;
  #isProven = false;
  #waiting: Progress['waiting'] = null;

  constructor(most = DEFAULT_CONCURRENCY) {
    this.#most = this.#allowed = most;
  }

  get limit(): number {
    const isAlone = !this.#isProven && Date.now() < (this.#aloneUntil ?? Infinity);
    return isAlone ? 1 : Math.floor(this.#allowed);
  }

  get waiting(): Progress['waiting'] {
    return this.#waiting && this.#waiting.until > Date.now() ? this.#waiting : null;
  }

  calling(): void {
    this.#aloneUntil ??= Date.now() + FIRST_CALL_MS;
  }

  /** One more at once for each round of answers. */
  answered(): void {
    this.#isProven = true;
    if (!this.waiting) this.#allowed = Math.min(this.#most, this.#allowed + 1 / this.#allowed);
  }

  /** Calls that hit the same limit together halve it once. */
  heldUp({ reason, detail, ms }: { reason: string; detail: string; ms: number }): void {
    if (reason === 'job') return;
    if (reason === 'rate-limit' && !this.waiting) this.#allowed = Math.max(1, this.#allowed / 2);
    this.#waiting = { detail, until: Math.max(Date.now() + ms, this.waiting?.until ?? 0) };
  }
}
