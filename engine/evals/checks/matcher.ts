import { WorkerPool } from '#runtime/base/worker-pool.ts';
import { workerUrl } from '#runtime/base/worker-url.ts';
import type { Match } from '#shared/checks/kind.ts';

/** A pattern that has run out of time this often is not tried again in the same job. */
const STRIKES = 3;

const workers = new WorkerPool<Match, string | null | undefined>(workerUrl('eval-patterns', import.meta.url), 1);

/** Matches off the engine's thread, one at a time and under a time limit. */
export class Matcher {
  /** In turn, so that those which wait learn of a pattern's strikes. */
  #queue: Promise<unknown> = Promise.resolve();
  readonly #strikes = new Map<string, number>();

  /** Null when it matches, the reason when it does not, and undefined when it took too long to tell. */
  mismatch(match: Match): Promise<string | null | undefined> {
    const result = this.#queue.then(() => this.#ask(match));
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #ask(match: Match): Promise<string | null | undefined> {
    const key = 'schema' in match ? JSON.stringify(match.schema) : match.pattern;
    const strikes = this.#strikes.get(key) ?? 0;
    if (strikes >= STRIKES) return undefined;
    const reply = await workers.run(match);
    if (reply === undefined) this.#strikes.set(key, strikes + 1);
    return reply;
  }
}
