import { LRUCache } from 'lru-cache';
import { sum } from '#shared/numbers.ts';
import { hashJson } from '../base/hash.ts';
import type { Identity } from './callers.ts';
import type { HostedConversation } from './conversation.ts';

const KEPT_MS = 60 * 60_000;
const KEPT_BYTES = 128_000_000;
const MOST_ALIKE = 8;

interface Slot {
  /** What the tools did in each of them. Null once two have differed in that: neither may get the other's results. */
  print: string | null;
  conversations: HostedConversation[];
  /** It stays when it is empty, since whoever took from it can come back with the same words. */
  isByWords: boolean;
}

type Shelf = LRUCache<string, Slot>;

function forget(conversations: HostedConversation[]): void {
  for (const { session } of conversations) void session.close();
}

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
        sizeCalculation: ({ conversations }) => 1 + sum(conversations.map(({ bytes }) => bytes)),
        ttl: KEPT_MS,
        dispose: ({ conversations }, _key, reason) => void (/evict|expire/.test(reason) && forget(conversations)),
      });
    const shelves = this.#shelves.get(caller) ?? [shelf(), shelf()];
    this.#shelves.set(caller, shelves);
    return shelves;
  }

  keep(key: unknown, conversation: HostedConversation, { isByWords = false } = {}): void {
    const [resting, waiting] = this.#shelvesFor(conversation.identity);
    const shelf = conversation.lastEnding?.status === 'waiting' ? waiting : resting;
    const hash = hashJson([conversation.identity, key]);
    const [slot, print] = [shelf.get(hash), conversation.toolPrint];
    const isAlike = !slot || slot.print === print;
    const all = [conversation, ...(slot?.conversations ?? [])];
    forget(all.splice(isAlike ? MOST_ALIKE : 0));
    shelf.set(hash, { print: isAlike ? print : null, conversations: all, isByWords });
  }

  /** Hands a conversation out once, so that two requests never work on it together. It stays if `accept` throws. */
  take(
    identity: Identity,
    key: unknown,
    accept?: (conversation: HostedConversation) => void,
  ): HostedConversation | undefined {
    const hash = hashJson([identity, key]);
    for (const shelf of this.#shelvesFor(identity)) {
      const slot = shelf.get(hash);
      const [kept, ...conversations] = slot?.conversations ?? [];
      if (!slot || !kept) continue;
      accept?.(kept);
      if (slot.isByWords || conversations.length > 0) shelf.set(hash, { ...slot, conversations });
      else shelf.delete(hash);
      return kept;
    }
    return undefined;
  }
}
