import { nameSchema } from '#shared/workflows/steps.ts';
import { showError } from '../ui/toast.ts';

/** What was typed as the name of a step, an input or an item. Where it cannot be one, the user is told why. */
export function usableName(typed: string, taken: string[]): string | undefined {
  const name = typed.replace(/\s+/g, '_');
  const fault = taken.includes(name) ? 'That name is taken' : nameSchema.safeParse(name).error?.issues[0]?.message;
  if (!fault) return name;
  showError(`${fault}.`);
  return undefined;
}
