import type { ChatBody } from '../wire/chat-request.ts';

export type Job =
  { type: 'inspect' } | { type: 'chat'; body: ChatBody; contextSize: number } | { type: 'embed'; texts: string[] };

export type ToRuntime = { id: number } & ({ path: string; job: Job } | { cancel: true });

/** A job sends any number of pieces and then ends. */
export type FromRuntime = { id: number } & ({ piece: object } | { error: string; isLasting: boolean } | { done: true });

export interface Inspection {
  purpose: 'chat' | 'embedding';
  contextWindow: number;
  /** False where its chat template has no place for thoughts. One that has may still never use it. */
  thinks: false | null;
}
