import { splitSentences } from '#runtime/formats/sentences.ts';
import type { BundleGuards } from '#shared/api/tools.ts';
import type { ResolvedBundle } from '#shared/config/resolve.ts';
import { listSome } from '#shared/format.ts';
import { describeTools } from '#shared/tools/describe.ts';
import { allowedHosts } from '#shared/tools/reach.ts';
import type { ToolDefinition } from '#shared/workspace/tools.ts';

const RULE =
  /\b(always|never|must|only|do not|don[’']t|should|before|unless|at most|at least)\b|必须|不得|不要|禁止|务必|始终|只能/i;
const READ_FIRST =
  /\bread\b.*\bbefore\b.*\b(edit|overwrit|chang|writ)|\b(never|not)\b.*\b(edit|overwrite)\b.*\bread\b/i;
const NEEDS_APPROVAL = /\b(approv|permission|consent|confirm)/i;
const BAN = /^(never|do not|don[’']t) (call|use) \S+$/i;

interface Guard {
  text: string;
  /** Whether a sentence of the instructions asks for nothing more than this guard enforces. */
  covers?: (sentence: string) => boolean;
}

function listOf(names: string[]): string {
  return names.length > 4 ? listSome(names, 3) : new Intl.ListFormat('en').format(names);
}

function guardsOfKind(definition: ToolDefinition): Guard[] {
  switch (definition.kind) {
    case 'files':
      return [
        {
          text: 'A file is changed only after it was read, and only if it is unchanged since.',
          covers: (sentence) => READ_FIRST.test(sentence),
        },
        { text: 'Files stay in the run’s private area.' },
      ];
    case 'knowledge':
    case 'table': {
      const conditions = Object.entries(definition.filter ?? {}).map(([key, value]) => `${key} is ${value}`);
      const shared = definition.kind === 'knowledge' ? ', and documents without that label' : '';
      return conditions.length > 0
        ? [{ text: `${definition.name} sees only entries whose ${listOf(conditions)}${shared}.` }]
        : [];
    }
    case 'http':
      return [{ text: `Requests and redirects reach only ${listOf(allowedHosts(definition)) || 'listed hosts'}.` }];
    case 'mcp':
      return [{ text: `${definition.name} starts only with your consent.` }];
    case 'script':
      return [{ text: 'Scripts have no files or network, and limited time and memory.' }];
    default:
      return [];
  }
}

function guardsOfPolicies(definitions: ToolDefinition[]): Guard[] {
  const tools = definitions.flatMap(describeTools);
  const guard = (holds: (tool: (typeof tools)[number]) => boolean, text: string, wording?: RegExp): Guard[] => {
    const names = tools.filter(holds).map(({ name }) => name);
    const isNamed = (sentence: string) => sentence.split(/[^\p{L}\p{N}_-]+/u).some((word) => names.includes(word));
    const covers = wording && ((sentence: string) => wording.test(sentence) && isNamed(sentence));
    return names.length > 0 ? [{ text: text.replace('…', () => listOf(names)), covers }] : [];
  };
  return [
    ...guard(({ policy }) => policy === 'deny', 'Every call of … is refused.', BAN),
    ...guard(({ policy }) => policy === 'ask', 'Each call of … needs the user’s approval.', NEEDS_APPROVAL),
    ...guard(({ effect, policy }) => effect === 'external' && policy !== 'deny', 'Evals only simulate ….'),
    ...(tools.length > 0 ? [{ text: 'Arguments are checked before a tool runs.' }] : []),
  ];
}

/** A sentence counts as enforced only on clear evidence: to call a mere request a guard would mislead. */
export function guardsOf({ tools, instructions }: ResolvedBundle): BundleGuards {
  const definitions = tools.map(({ definition }) => definition);
  const guards = [...definitions.flatMap(guardsOfKind), ...guardsOfPolicies(definitions)];
  const asked = splitSentences(instructions.text)
    .map(({ text }) => text.replace(/\s+/g, ' '))
    .filter((sentence) => RULE.test(sentence) && !guards.some(({ covers }) => covers?.(sentence)));
  return { enforced: [...new Set(guards.map(({ text }) => text))], asked: [...new Set(asked)] };
}
