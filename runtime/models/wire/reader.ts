import type { Delta, Reply } from '../backend.ts';

/** Builds one reply, from a whole body or from the events of a stream. */
export interface ReplyReader {
  whole(body: object): void;
  event(event: object): Delta[];
  /** The answer has reached its end, though the usage may be yet to come. */
  readonly hasEnded: boolean;
  finish(): Reply;
}
