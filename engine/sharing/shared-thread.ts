import type { Include } from '#shared/api/sharing.ts';
import type { RunEvent } from '#shared/runs/events.ts';
import type { ThreadSummary } from '#shared/runs/thread.ts';

/** A thread with only what the user chose to include. */
export interface SharedThread {
  thread: ThreadSummary;
  agentName: string;
  include: Include;
  events: RunEvent[];
  systemPrompt: string | null;
  /** Stored content by hash: text with secrets hidden, or the bytes of what is not text. */
  read(hash: string): string | Buffer;
}
