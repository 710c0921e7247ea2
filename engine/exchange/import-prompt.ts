import { StudioError } from '#shared/errors.ts';
import { LIMITS, overLimit } from '#shared/exchange/limits.ts';
import type { PromptParts } from '#shared/exchange/split-prompt.ts';
import { plural } from '#shared/format.ts';
import type { Edit } from '#shared/workspace/edits.ts';
import { freshId } from '#shared/workspace/ids.ts';
import { takenIds } from '#shared/workspace/object-kinds.ts';
import type { Studio } from '../studio/studio.ts';
import { workspaceOf } from '../workspace/workspace.ts';

function asFile(text: string): string {
  return text.trim() ? `${text.trimEnd()}\n` : '';
}

/** Makes the bundles and an agent that uses them in order, as one edit. */
export async function importPrompt(
  studio: Studio,
  { name, prompt, bundles, dryRun }: PromptParts & { name: string; dryRun?: boolean },
): Promise<{ agent: string; bundles: { id: string; name: string }[] }> {
  if (!prompt.trim() && bundles.length === 0) throw new StudioError('invalid', 'The prompt is empty.');
  if (bundles.length > LIMITS.sections) throw overLimit('The prompt', plural(LIMITS.sections, 'section'));
  const workspace = await workspaceOf(studio).load();
  const taken = takenIds(workspace, 'bundle');
  const made = bundles.map((bundle) => {
    const id = freshId(bundle.name, taken);
    taken.push(id);
    return { id, ...bundle };
  });
  const agent = freshId(name, takenIds(workspace, 'agent'));
  const edits = made.map(({ id, name, instructions }): Edit => ({
    op: 'create',
    target: { kind: 'bundle', id },
    fields: { name, instructions: asFile(instructions) },
  }));
  const fields = { name, prompt: asFile(prompt), bundles: made.map(({ id }) => id) };
  edits.push({ op: 'create', target: { kind: 'agent', id: agent }, fields });
  if (!dryRun) await workspaceOf(studio).edit(`Import the prompt of ${name}`, edits);
  return { agent, bundles: made.map(({ id, name }) => ({ id, name })) };
}
