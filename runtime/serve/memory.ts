import { LRUCache } from 'lru-cache';
import { hashJson } from '../base/hash.ts';
import type { Identity } from './callers.ts';
import type { HostedConversation } from './conversation.ts';

const KEPT_MS = 60 * 60_000;
const KEPT_BYTES = 128_000_000;
/** Stands where two conversations came to one key. Neither may be given the other's results. */
const AMBIGUOUS = 'ambiguous';

type Shelf = LRUCache<string, HostedConversation | typeof AMBIGUOUS>;

/**
 * Conversations between two requests, within fixed bounds. Each caller has room of its own, and so have the
 * conversations that wait for a person, so that other traffic cannot push them out.
 */
export class ConversationMemory {
  readonly #shelves = new Map<string, [resting: Shelf, waiting: Shelf]>();
  readonly #count: number;

  constructor(count: number) {
    this.#count = count;
  }

  #shelvesFor({ caller }: Identity): [resting: Shelf, waiting: Shelf] {
    const shelf = (): Shelf =>
      new LRUCache({
        max: this.#count,
        maxSize: KEPT_BYTES,
        sizeCalculation: (kept) => (kept === AMBIGUOUS ? 1 : kept.bytes),
        ttl: KEPT_MS,
        dispose(kept, _key, reason) {
          // One that is deleted has been handed out.
          if (kept !== AMBIGUOUS && reason !== 'delete') void kept.session.close();
        },
      });
    const shelves = this.#shelves.get(caller) ?? [shelf(), shelf()];
    this.#shelves.set(caller, shelves);
    return shelves;
  }

  keep(key: unknown, conversation: HostedConversation): void {
    const [resting, waiting] = this.#shelvesFor(conversation.identity);
    const shelf = conversation.lastEnding?.status === 'waiting' ? waiting : resting;
    const hash = hashJson([conversation.identity, key]);
    shelf.set(hash, shelf.has(hash) ? AMBIGUOUS : conversation);
  }

  /** Hands a conversation out once, so that two requests never work on it together. It stays if `accept` throws. */
  take(
    identity: Identity,
    key: unknown,
    accept?: (conversation: HostedConversation) => void,
  ): HostedConversation | undefined {
    const hash = hashJson([identity, key]);
    for (const shelf of this.#shelvesFor(identity)) {
      const kept = shelf.get(hash);
      if (!kept || kept === AMBIGUOUS) continue;
      accept?.(kept);
      shelf.delete(hash);
      return kept;
    }
    return undefined;
  }
}
