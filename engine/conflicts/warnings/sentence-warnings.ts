import { LOAD_BUNDLE_TOOL } from '#shared/config/compose.ts';
import type { Finding } from '#shared/conflicts/finding.ts';
import { plural } from '#shared/format.ts';
import { SYSTEM_ID } from '#shared/workspace/ids.ts';
import type { Rule } from '../detector.ts';
import { findingOf } from '../findings.ts';
import { valueConcept } from '../parse/marks.ts';
import type { Prompt, PromptText, PromptTool } from '../prompts.ts';
import { letterPairs, similarity } from './similarity.ts';
import { type Traits, traitsOf } from './traits.ts';

interface Line {
  source: PromptText;
  rule: Rule;
  traits: Traits;
}

/** What the rest of the workspace tells about the tool names in one prompt. */
export interface ToolDirectory {
  /** A bundle that has the tool, by tool name. */
  owners: ReadonlyMap<string, string>;
  /** A bundle on its own may count on tools that its future agent gets elsewhere. */
  isWholeAgent: boolean;
}

const MAX_PER_KIND = 100;
const LIKELY_TYPO = 0.5;

const placeOf = ({ source, rule }: Line) => source.placeOf(rule.sentence);

function warning(kind: string, message: string, ...lines: Line[]): Finding {
  return findingOf('warning', kind, message, lines.map(placeOf));
}

function* reach(lines: Line[]): Generator<Finding> {
  const message =
    'This rule reaches beyond its own bundle: it governs the tools of every other bundle in the agent too.';
  for (const line of lines)
    if (line.traits.reachesAllTools && line.source.origin !== SYSTEM_ID) yield warning('reach', message, line);
}

/** Only the agent's own list of tools shows that "every tool" is more than "at most two". */
function* overBudget(lines: Line[], tools: PromptTool[]): Generator<Finding> {
  for (const limit of lines.filter(({ traits }) => traits.toolBudget < tools.length)) {
    for (const demand of lines.filter((line) => line.traits.demandsAllTools && line !== limit)) {
      const message = `One sentence allows ${plural(Math.floor(limit.traits.toolBudget), 'tool call')} at most, and the other calls for all ${tools.length} tools.`;
      yield findingOf(
        'conflict',
        'quantity',
        message,
        [limit, demand].sort((a, b) => lines.indexOf(a) - lines.indexOf(b)).map(placeOf),
      );
    }
  }
}

function* haste(lines: Line[]): Generator<Finding> {
  const hasty = lines.find(({ source, traits }) => source.origin === SYSTEM_ID && traits.effort === 'quick');
  for (const line of lines) {
    const isLimited = line.rule.reading.clauses.some(({ overrides }) => overrides);
    if (!hasty || line.source.origin === SYSTEM_ID || line.traits.effort !== 'thorough' || isLimited) continue;
    yield warning(
      'haste',
      `The system prompt asks for speed, which undercuts the thorough work that ${line.source.origin} needs.`,
      hasty,
      line,
    );
  }
}

function* repetition(lines: Line[]): Generator<Finding> {
  const first = new Map<string, Line>();
  for (const line of lines) {
    const { signature } = line.traits;
    if (!signature || line.source.tool) continue;
    const earlier = first.get(signature);
    // Parallel sections of one text repeat their steps on purpose.
    const isParallel =
      earlier?.source === line.source && earlier.rule.sentence.headings.at(-1) !== line.rule.sentence.headings.at(-1);
    if (!earlier || isParallel) first.set(signature, line);
    else
      yield warning(
        'duplicate-rule',
        'The same rule is given twice. If one copy is edited, they will disagree.',
        earlier,
        line,
      );
  }
}

function* guards(lines: Line[], tools: PromptTool[]): Generator<Finding> {
  for (const line of lines) {
    const { banned, gated } = line.traits;
    for (const { name, policy } of banned.length + gated.length > 0 ? tools : []) {
      const parts = name.toLowerCase().split('_');
      const isMeant = (words: readonly string[]) =>
        words.includes(name.toLowerCase()) ||
        (parts.length > 1 && parts.every((part) => words.some((word) => word.startsWith(part.replace(/e$/, '')))));
      if (policy !== 'deny' && banned.includes(valueConcept(name))) {
        yield warning(
          'guard',
          `The model is only asked not to call ${name}. Set the tool’s policy to Deny to enforce it.`,
          line,
        );
      } else if (policy === 'allow' && gated.some(isMeant)) {
        yield warning(
          'guard',
          `The model is only asked to get approval for ${name}. Set the tool’s policy to Ask to enforce it.`,
          line,
        );
      }
    }
  }
}

function* unknownTools(
  lines: Line[],
  tools: PromptTool[],
  { owners, isWholeAgent }: ToolDirectory,
  hasUnlistedTools: boolean,
): Generator<Finding> {
  const names = new Set([LOAD_BUNDLE_TOOL, ...tools.map(({ name }) => name)]);
  let schemas: string | undefined;
  for (const line of hasUnlistedTools ? [] : lines) {
    const missing = line.traits.identifiers.filter(({ name, isCalled }) => {
      if (names.has(name)) return false;
      if (owners.has(name)) return isWholeAgent && (isCalled || name.includes('_'));
      return isCalled && !(schemas ??= JSON.stringify(tools.map(({ input }) => input))).includes(`"${name}"`);
    });
    const messages = [...new Set(missing.map(({ name }) => name))].map((name) => {
      const closeness = (other: string) => similarity(letterPairs(name), letterPairs(other));
      const [nearest] = [...names]
        .filter((other) => closeness(other) >= LIKELY_TYPO)
        .sort((a, b) => closeness(b) - closeness(a));
      const owner = owners.get(name);
      const hint = owner ? ` The bundle ${owner} has it.` : nearest ? ` Did you mean ${nearest}?` : '';
      return `There is no tool ${name} here.${hint}`;
    });
    if (messages.length > 0) yield warning('unknown-tool', messages.join(' '), line);
  }
}

export function sentenceWarnings(
  prompt: Prompt,
  rulesOf: (text: string) => Rule[],
  directory: ToolDirectory,
): Finding[] {
  const lines = prompt.texts.flatMap((source) =>
    rulesOf(source.text).map((rule) => ({ source, rule, traits: traitsOf(rule) })),
  );
  const kinds = [
    overBudget(lines, prompt.tools),
    reach(lines),
    haste(lines),
    repetition(lines),
    guards(lines, prompt.tools),
    unknownTools(lines, prompt.tools, directory, prompt.hasUnlistedTools),
  ];
  const findings: Finding[] = [];
  for (const kind of kinds) {
    const limit = findings.length + MAX_PER_KIND;
    for (const finding of kind) if (findings.push(finding) === limit) break;
  }
  return findings;
}
