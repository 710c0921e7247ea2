import { type Sentence, splitSentences } from '#runtime/formats/sentences.ts';
import { type SourcedText, sourceRange } from '#shared/config/fill.ts';
import { type ConfigSource, resolveBundles, type ResolvedBundle, resolveLeniently } from '#shared/config/resolve.ts';
import type { FindingPlace } from '#shared/conflicts/finding.ts';
import { describeTools, type ToolDescription } from '#shared/tools/describe.ts';
import { SYSTEM_ID } from '#shared/workspace/ids.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { ToolDefinition } from '#shared/workspace/tools.ts';

/** One of the texts that a model reads together. */
export interface PromptText {
  /** A bundle id or `system`. */
  origin: string;
  text: string;
  /** Set on a sentence of this tool's description. */
  tool?: string;
  /** The model reads it only for the tasks that it loads it for. */
  isOnDemand?: boolean;
  placeOf(sentence: Pick<Sentence, 'start' | 'end' | 'text'>): FindingPlace;
}

export interface PromptTool extends ToolDescription {
  origin: string;
  definition: ToolDefinition;
  place: FindingPlace;
  descriptionPlace: FindingPlace;
}

/** Everything that meets in one model's context: an agent's, a sub-agent's, or that of a bundle on its own. */
export interface Prompt {
  texts: PromptText[];
  tools: PromptTool[];
  /** An MCP server has tools that are known only once it runs. */
  hasUnlistedTools: boolean;
}

/** A description mostly says what its tool does. Only these words make a rule of it. */
const DIRECTIVE =
  /\b(?:always|never|must|should|do not|don['’]t|only|(?:use|call) (?:this|it))\b|必须|不得|不要|禁止|务必|始终/i;
const THIS_TOOL = /\bthis (?:tool|function)\b|(?<=\b(?:use|call) )(?:this|it)\b|[本此该]工具/gi;

function markdownText(origin: string, field: 'prompt' | 'instructions', sourced: SourcedText): PromptText {
  let lineStarts: number[] | undefined;
  return {
    origin,
    text: sourced.text,
    placeOf(sentence) {
      const { start, end } = sourceRange(sourced, sentence.start, sentence.end);
      lineStarts ??= [0, ...Array.from(sourced.source.matchAll(/\n/g), ({ index }) => index + 1)];
      const line = lineStarts.findLastIndex((lineStart) => lineStart <= start);
      const column = start - (lineStarts[line] ?? 0) + 1;
      const text = sourced.source.slice(start, end);
      return { file: sourced.file, line: sourced.line + line, column, text, origin, field, start, end };
    },
  };
}

function yamlPlace(origin: string, line: number, text: string): FindingPlace {
  return { file: paths.bundle(origin), line, column: 1, text, origin };
}

function toolsOf({ id, tools }: ResolvedBundle): PromptTool[] {
  return tools.flatMap(({ definition, line, descriptionLine }) =>
    describeTools(definition).map((tool) => ({
      ...tool,
      origin: id,
      definition,
      place: yamlPlace(id, line, tool.name),
      descriptionPlace: yamlPlace(id, descriptionLine, tool.description),
    })),
  );
}

function descriptionTexts({ origin, name, definition, description, descriptionPlace }: PromptTool): PromptText[] {
  const isAuthored = description === definition.description || 'overrides' in definition;
  if (!isAuthored || !DIRECTIVE.test(description)) return [];
  return splitSentences(description)
    .filter(({ text }) => DIRECTIVE.test(text))
    .map(({ text }) => ({
      origin,
      tool: name,
      text: text.replace(THIS_TOOL, () => `\`${name}\``),
      placeOf: () => ({ ...descriptionPlace, text }),
    }));
}

/** The prompt that these bundles make, then that of each sub-agent among their tools. */
function promptsOf(lead: PromptText[], bundles: ResolvedBundle[]): Prompt[] {
  const tools = bundles.flatMap(toolsOf);
  const instructions = bundles.map(({ id, instructions: text, load }) => ({
    ...markdownText(id, 'instructions', text),
    isOnDemand: load === 'on-demand',
  }));
  const nested = bundles.flatMap(({ id, tools: own }) =>
    own.flatMap(({ definition, line, bundles: used = [] }) => {
      if (definition.kind !== 'subagent') return [];
      return promptsOf(
        [{ origin: id, text: definition.prompt, placeOf: ({ text }) => yamlPlace(id, line, text) }],
        used,
      );
    }),
  );
  const hasUnlistedTools = bundles.some((bundle) =>
    bundle.tools.some(({ definition }) => definition.kind === 'mcp' && !definition.only),
  );
  return [
    { texts: [...lead, ...instructions, ...tools.flatMap(descriptionTexts)], tools, hasUnlistedTools },
    ...nested,
  ];
}

/** On-demand bundles count too: once loaded, they meet all the others. */
export function agentPrompts(source: ConfigSource, agent: string): Prompt[] {
  const { config } = resolveLeniently(source, agent);
  return promptsOf([markdownText(SYSTEM_ID, 'prompt', config.systemPrompt)], config.bundles);
}

export function bundlePrompts(source: ConfigSource, bundle: string): Prompt[] {
  return promptsOf([], resolveBundles(source, [{ use: bundle }], []));
}
