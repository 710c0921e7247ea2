import { StudioError } from '#shared/errors.ts';
import { shortList } from '#shared/format.ts';
import { allowedHosts } from '#shared/tools/reach.ts';
import type { ToolDefinition, ToolKind, ToolOfKind } from '#shared/workspace/tools.ts';
import { loadCanned } from './canned.ts';
import type { LoadedKind, ToolContext } from './tool.ts';
import { listedHosts } from '#shared/tools/hosts.ts';

/** Something that code enforces, whatever the model is told. */
export interface Guard {
  text: string;
  /** Whether a sentence of the instructions asks for nothing more than this guard enforces. */
  covers?: (sentence: string) => boolean;
}

interface KindRuntime<Definition> {
  /** Imports the kind's libraries, so that they load only when a workspace uses it. */
  load(definition: Definition, context: ToolContext): Promise<LoadedKind>;
  /** `check` loads it, to find what would stop a run. Only for a kind whose loading starts nothing and needs no consent. */
  isLoadedByCheck: boolean | 'if-bound';
  guards(definition: Definition): Guard[];
}

const READ_FIRST =
  /\bread\b.*\bbefore\b.*\b(edit|overwrit|chang|writ)|\b(never|not)\b.*\b(edit|overwrite)\b.*\bread\b/i;

function filterGuards({ name, filter = {} }: ToolOfKind<'knowledge' | 'table'>, others = ''): Guard[] {
  const conditions = Object.entries(filter).map(([key, value]) => `${key} is ${value}`);
  return conditions.length > 0 ? [{ text: `${name} sees only entries whose ${shortList(conditions)}${others}.` }] : [];
}

/** The run carries these out itself: see `loadDefinition` in the harness. */
const PART_OF_THE_RUN: KindRuntime<{ name: string }> = {
  async load({ name }) {
    throw new StudioError('invalid', `“${name}” needs a conversation around it. Try it in a thread.`);
  },
  isLoadedByCheck: false,
  guards: () => [],
};

const KINDS: { [K in ToolKind]: KindRuntime<ToolOfKind<K>> } = {
  canned: { load: async (definition) => loadCanned(definition), isLoadedByCheck: false, guards: () => [] },
  files: {
    load: async (definition, context) => (await import('./files/files.ts')).loadFiles(definition, context),
    isLoadedByCheck: true,
    guards: () => [
      {
        text: 'A file is changed only after it was read, and only if it is unchanged since.',
        covers: (sentence) => READ_FIRST.test(sentence),
      },
      { text: 'Files stay in the run’s private area.' },
    ],
  },
  knowledge: {
    load: async (definition, context) => (await import('./knowledge/knowledge.ts')).loadKnowledge(definition, context),
    // A document that cannot be read stops no run, but one without a bound label does.
    isLoadedByCheck: 'if-bound',
    guards: (definition) => filterGuards(definition, ', and documents without that label'),
  },
  table: {
    load: async (definition, context) => (await import('./table/table.ts')).loadTable(definition, context),
    isLoadedByCheck: true,
    guards: (definition) => filterGuards(definition),
  },
  calculator: {
    load: async (definition) => (await import('./calculator.ts')).loadCalculator(definition),
    isLoadedByCheck: false,
    guards: () => [],
  },
  ask: PART_OF_THE_RUN,
  subagent: PART_OF_THE_RUN,
  http: {
    load: async (definition, context) => (await import('./http/http.ts')).loadHttp(definition, context),
    isLoadedByCheck: false,
    guards: (definition) => [
      { text: `Requests and redirects reach only ${shortList(allowedHosts(definition)) || 'listed hosts'}.` },
    ],
  },
  web: {
    load: async (definition, context) => (await import('./web/web.ts')).loadWeb(definition, context),
    isLoadedByCheck: false,
    guards: ({ name, domains, permission }) => [
      {
        text: `${name} reads only ${shortList(listedHosts(domains)) || 'listed domains'}, as their robots rules allow.`,
      },
      ...(permission ? [{ text: `${name} needs the permission “${permission}” in the run’s context.` }] : []),
    ],
  },
  mcp: {
    load: async (definition, context) => (await import('./mcp/mcp.ts')).loadMcp(definition, context),
    isLoadedByCheck: false,
    guards: ({ name }) => [{ text: `${name} starts only with your consent.` }],
  },
  lookup: {
    load: async (definition, context) => (await import('./records/lookup.ts')).loadLookup(definition, context),
    isLoadedByCheck: true,
    guards: ({ name, returns = [] }) =>
      returns.length > 0 ? [{ text: `${name} shows only ${shortList(returns)}.` }] : [],
  },
  action: {
    load: async (definition, context) => (await import('./records/action.ts')).loadAction(definition, context),
    isLoadedByCheck: true,
    guards: ({ name, require = [] }) =>
      require.map(({ field, error }) => ({
        text: `${name} checks ${field}${error ? `, and refuses with “${error}”` : '.'}`,
      })),
  },
  memory: {
    load: async (definition, context) => (await import('./lasting/memory.ts')).loadMemory(definition, context),
    isLoadedByCheck: false,
    guards: () => [{ text: 'Each user has a memory of their own, which never satisfies a guard or an approval.' }],
  },
  schedule: {
    load: async (definition, context) => (await import('./lasting/follow-up.ts')).loadFollowUp(definition, context),
    isLoadedByCheck: false,
    guards: ({ name }) => [{ text: `${name} always needs approval, and each follow-up has a spending cap.` }],
  },
  script: {
    load: async (definition, context) => (await import('./script/script.ts')).loadScript(definition, context),
    isLoadedByCheck: true,
    guards: () => [{ text: 'Scripts have no files or network, and limited time and memory.' }],
  },
};

export function kindRuntime({ kind }: ToolDefinition): KindRuntime<ToolDefinition> {
  return KINDS[kind];
}
