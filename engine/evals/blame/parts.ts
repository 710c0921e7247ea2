import { splitSentences } from '#runtime/formats/sentences.ts';
import type { VariantChanges } from '#runtime/harness/variant.ts';
import { fillText } from '#shared/config/fill.ts';
import type { ConfigSource, ResolvedConfig } from '#shared/config/resolve.ts';
import type { FindingPlace } from '#shared/conflicts/finding.ts';
import { applyTextEdit, removeSentence, replaceSentence } from '#shared/conflicts/fixes.ts';
import type { Part } from '#shared/evals/blame.ts';
import { describeTools } from '#shared/tools/describe.ts';
import type { Bundle } from '#shared/workspace/bundle.ts';
import { SYSTEM_ID } from '#shared/workspace/ids.ts';
import { paths } from '#shared/workspace/paths.ts';
import { declaredToolNames, discoversTools } from '#shared/workspace/tools.ts';
import { modelConfigs } from '#shared/workflows/config.ts';

/** The author's text of a bundle's instructions or, for `system`, of the agent's prompt. */
export function authoredText({ agents, bundles }: ConfigSource, agentId: string, origin: string) {
  const agent = agents.find(({ id }) => id === agentId);
  const bundle = bundles.find(({ id }) => id === origin);
  if (origin === SYSTEM_ID) return agent && { text: agent.prompt, file: paths.agent(agentId), line: agent.promptLine };
  return bundle && { text: bundle.instructions, file: paths.instructions(origin), line: 1 };
}

function toolPart(bundle: Bundle, name: string): Part[] {
  const declared = bundle.tools.findIndex((tool) => declaredToolNames(tool).includes(name));
  const at = declared >= 0 ? declared : bundle.tools.findIndex(discoversTools);
  const definition = bundle.tools[at];
  if (!definition) return [];
  const editable = describeTools(definition).find((tool) => tool.name === name)?.description ?? '';
  return [
    {
      kind: 'tool',
      file: paths.bundle(bundle.id),
      line: bundle.toolLines[at]?.tool ?? 1,
      column: 1,
      text: name,
      editable,
      at,
    },
  ];
}

/** Its sentences, then the named tools. */
export function partsOf(source: ConfigSource, agent: string, origin: string, toolNames: readonly string[]): Part[] {
  const { text = '', file = '', line = 1 } = authoredText(source, agent, origin) ?? {};
  const sentences = splitSentences(text).map(({ start, text: sentence }): Part => {
    const lines = text.slice(0, start).split('\n');
    const column = (lines.at(-1)?.length ?? 0) + 1;
    return {
      kind: 'sentence',
      file,
      line: line + lines.length - 1,
      column,
      text: sentence,
      editable: sentence,
      at: start,
    };
  });
  const bundle = source.bundles.find(({ id }) => id === origin);
  return [...sentences, ...(bundle ? toolNames.flatMap((name) => toolPart(bundle, name)) : [])];
}

/** A workflow has no prompt of its own, but those of its agents. */
export function promptParts(source: ConfigSource, agents: readonly string[]): Part[] {
  return [...new Set(agents)].flatMap((agent) =>
    partsOf(source, agent, SYSTEM_ID, []).map((part) => ({ ...part, agent })),
  );
}

/** Where these parts stand now. Null if the text of any has changed. */
export function relocate(source: ConfigSource, agent: string, origin: string, parts: readonly Part[]): Part[] | null {
  const tools = parts.flatMap(({ kind, text }) => (kind === 'tool' ? text : []));
  const agents = parts.flatMap((part) => part.agent ?? []);
  const unclaimed = new Set(agents.length > 0 ? promptParts(source, agents) : partsOf(source, agent, origin, tools));
  const found = parts.flatMap((part) => {
    const [nearest] = [...unclaimed]
      .filter(({ kind, text, editable }) => kind === part.kind && text === part.text && editable === part.editable)
      .filter((each) => each.agent === part.agent)
      .sort((a, b) => Math.abs(a.at - part.at) - Math.abs(b.at - part.at));
    return nearest && unclaimed.delete(nearest) ? [nearest] : [];
  });
  return found.length === parts.length ? found : null;
}

export function placeOf({ kind, file, line, column, text, at }: Part, origin: string): FindingPlace {
  const field = origin === SYSTEM_ID ? 'prompt' : 'instructions';
  return { file, line, column, text, origin, ...(kind === 'sentence' && { field, start: at, end: at + text.length }) };
}

/** The text with each sentence replaced, or removed where its replacement is empty. */
export function rewritten(
  text: string,
  origin: string,
  changes: readonly { part: Part; replacement: string }[],
): string {
  return changes
    .filter(({ part }) => part.kind === 'sentence')
    .sort((a, b) => b.part.at - a.part.at)
    .reduce((result, { part, replacement }) => {
      const place = placeOf(part, origin);
      const edit = replacement.trim()
        ? replaceSentence(result, place, replacement.trim())
        : removeSentence(result, place);
      return edit ? applyTextEdit(result, edit) : result;
    }, text);
}

function textWithout(config: ResolvedConfig, origin: string, parts: readonly Part[]): string {
  const bundle = config.bundles.find(({ id }) => id === origin);
  const { source, file } = bundle?.instructions ?? config.systemPrompt;
  const removals = parts.map((part) => ({ part, replacement: '' }));
  return fillText(rewritten(source, origin, removals), bundle?.values ?? {}, file).text;
}

export function changesWithout(config: ResolvedConfig, origin: string, parts: readonly Part[]): VariantChanges {
  if (config.workflow && origin === SYSTEM_ID) {
    const byAgent = Map.groupBy(parts, ({ agent }) => agent);
    const prompts = modelConfigs(config).map((step) => ({
      agent: step.agent,
      text: textWithout(step, origin, byAgent.get(step.agent) ?? []),
    }));
    return { prompts };
  }
  return {
    text: { origin, text: textWithout(config, origin, parts) },
    withoutTools: parts.flatMap(({ kind, text }) => (kind === 'tool' ? [{ bundle: origin, tool: text }] : [])),
  };
}
