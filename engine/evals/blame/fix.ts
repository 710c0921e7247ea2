import type { ConfigSource } from '#shared/config/resolve.ts';
import { StudioError } from '#shared/errors.ts';
import type { Blame, Part } from '#shared/evals/blame.ts';
import { plural } from '#shared/format.ts';
import type { Edit } from '#shared/workspace/edits.ts';
import { SYSTEM_ID } from '#shared/workspace/ids.ts';
import type { ToolDefinition } from '#shared/workspace/tools.ts';
import type { Studio } from '../../studio/studio.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { readBlame } from './blames.ts';
import { authoredText, rewritten } from './parts.ts';
import type { Change } from '#shared/evals/search.ts';

const lapsed = () => new StudioError('conflict', 'The text has changed since it was blamed. Run the evals again.');

function redescribed(
  tool: ToolDefinition | null,
  { part, replacement }: Change & { part: Part },
): ToolDefinition | null {
  const description = replacement.trim();
  if (tool?.kind !== 'files' && tool?.kind !== 'mcp') return tool && description ? { ...tool, description } : null;
  if (!description)
    throw new StudioError(
      'invalid',
      `${part.text} comes with other tools and cannot be removed alone. Give it a description.`,
    );
  return { ...tool, overrides: { ...tool.overrides, [part.text]: { ...tool.overrides?.[part.text], description } } };
}

interface Plan {
  source: ConfigSource;
  edits: Edit[];
}

/** The workspace as it would be with the fix, and the edits that make it so. */
export function planFix(source: ConfigSource, blame: Blame, replacements: string[]): Plan {
  const culprits = blame.result?.culprits ?? [];
  if (blame.lapsed) throw lapsed();
  if (culprits.length === 0 || replacements.length !== culprits.length) {
    throw new StudioError(
      'invalid',
      `This blame found ${plural(culprits.length, 'culprit')}. A fix needs one text for each.`,
    );
  }
  const changes = culprits.map((part, at) => ({ part, replacement: replacements[at] ?? '' }));
  let plan: Plan = { source, edits: [] };
  for (const [agent, own] of Map.groupBy(changes, ({ part }) => part.agent ?? blame.agent)) {
    const next = planChanges(plan.source, agent, blame.bundle, own);
    plan = { source: next.source, edits: [...plan.edits, ...next.edits] };
  }
  return plan;
}

function withParagraph(text: string, paragraph: string): string {
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  return [text.trimEnd(), paragraph].filter(Boolean).join(lineEnd.repeat(2)) + lineEnd;
}

export function planChanges(source: ConfigSource, agent: string, origin: string, all: readonly Change[]): Plan {
  const changes = all.flatMap(({ part, replacement }) => (part ? { part, replacement } : []));
  const before = authoredText(source, agent, origin)?.text ?? '';
  const added = all.flatMap(({ part, replacement }) => (part ? [] : replacement));
  const text = added.reduce(withParagraph, rewritten(before, origin, changes));
  const base = { value: before };
  if (origin === SYSTEM_ID) {
    return {
      source: {
        ...source,
        agents: source.agents.map((each) => (each.id === agent ? { ...each, prompt: text } : each)),
      },
      edits: [{ op: 'set', target: { kind: 'agent', id: agent }, field: 'prompt', value: text, base }],
    };
  }
  const toolChanges = changes.filter(({ part }) => part.kind === 'tool');
  const written = source.bundles.find(({ id }) => id === origin)?.tools ?? [];
  const tools = written.flatMap(
    (tool, at) => toolChanges.filter(({ part }) => part.at === at).reduce(redescribed, tool) ?? [],
  );
  const target = { kind: 'bundle', id: origin } as const;
  const edits: Edit[] = [{ op: 'set', target, field: 'instructions', value: text, base }];
  if (toolChanges.length > 0) edits.push({ op: 'set', target, field: 'tools', value: tools, base: { value: written } });
  const bundles = source.bundles.map((each) => (each.id === origin ? { ...each, instructions: text, tools } : each));
  return { source: { ...source, bundles }, edits };
}

export async function applyFix(studio: Studio, id: string, replacements: string[]): Promise<void> {
  const workspace = workspaceOf(studio);
  const { edits } = planFix(await workspace.load(), await readBlame(studio, id), replacements);
  if ((await workspace.edit('Apply a fix', edits)).status === 'clash') throw lapsed();
}
