import { explainStorageFault } from './storage-faults.ts';

/** `invalid` is the user's input; `conflict` is a competing writer; `unavailable` is the world outside. */
export type ErrorKind = 'invalid' | 'not-found' | 'conflict' | 'refused' | 'unavailable';

/** A failure whose message is written for the user: what happened, where, and what to do. */
export class StudioError extends Error {
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = 'StudioError';
    this.kind = kind;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? (explainStorageFault(error) ?? error.message) : String(error);
}

/** The code that Node and SQLite give their errors, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}
