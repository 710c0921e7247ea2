import { locatePassage, type PassageInContext } from '#shared/present/passage.ts';
import type { Source } from '#shared/runs/result.ts';
import type { Studio } from '../studio.ts';
import { workspaceOf } from '../workspace/workspace.ts';

const REACH = 20_000;

export async function passageInContext(
  studio: Studio,
  { location, passage }: Pick<Source, 'location' | 'passage'>,
): Promise<PassageInContext | null> {
  // The location may be a web address, a file of the sandbox or a document that has since gone.
  const text = await workspaceOf(studio)
    .readText(location)
    .catch(() => null);
  return text === null ? null : locatePassage(text, passage, REACH);
}
