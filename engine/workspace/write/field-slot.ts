import { StudioError } from '#shared/errors.ts';
import { withPlainLineEnds } from '../text-file.ts';

/** One field of one object, wherever in the files it lives. */
export interface FieldSlot {
  file: string;
  /** As `load` would give it. */
  current: unknown;
  /** How `load` would give this value back, so that two spellings of one value compare equal. */
  normalise(value: unknown): unknown;
  set(value: unknown): void;
}

export function asText(value: unknown): string {
  if (typeof value === 'string' || value === undefined) return withPlainLineEnds(value ?? '');
  throw new StudioError('invalid', 'A prompt or instructions must be text.');
}
