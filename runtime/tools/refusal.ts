import { StudioError } from '#shared/errors.ts';
import type { EventOf } from '#shared/runs/events.ts';

type Guard = NonNullable<EventOf<'tool-result'>['guard']>;

/** A guard stopped the call before it took effect. The message says what to do instead. */
export class Refusal extends StudioError {
  readonly guard: Guard;

  constructor(guard: Guard, message: string) {
    super('refused', message);
    this.guard = guard;
  }
}
