import type { Include, ShareFormat } from '#shared/api/sharing.ts';
import { StudioError } from '#shared/errors.ts';
import type { Studio } from '../studio.ts';

export async function exportEval(
  _studio: Studio,
  id: string,
  _format: ShareFormat<'eval'>,
  _include: Include,
): Promise<{ title: string; text: string; contents: string[] }> {
  throw new StudioError('not-found', `There is no eval run “${id}”.`);
}
