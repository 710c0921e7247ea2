import {
  BookOpenCheck,
  FileArchive,
  ListPlus,
  MessagesSquare,
  Scissors,
  Sparkles,
  Table2,
  WandSparkles,
} from 'lucide-react';

export const FLOWS = {
  describe: {
    title: 'Describe a bundle',
    command: 'Describe a bundle',
    icon: WandSparkles,
    summary: 'Say what it should do. A model drafts its instructions, tools and cases, and tries them.',
  },
  draft: {
    title: 'Draft cases',
    command: 'Draft cases with a model',
    icon: ListPlus,
    summary: 'For a bundle, or for all that have none, from their rules, tools and data.',
  },
  prompt: {
    title: 'System prompt',
    command: 'Import a system prompt',
    icon: Scissors,
    summary: 'Paste the prompt you run today. Its headings become bundles, and the bundles an agent.',
  },
  cases: {
    title: 'Cases',
    command: 'Import cases',
    icon: Table2,
    summary: 'Turn a spreadsheet, pasted cells, JSON, promptfoo tests or OpenAI evals into a suite.',
  },
  logs: {
    title: 'Conversation logs',
    command: 'Import conversation logs',
    icon: MessagesSquare,
    summary: 'Turn what real users asked into a short suite, with personal data masked.',
  },
  source: {
    title: 'Sources',
    command: 'Add a source: documents or web sites',
    icon: BookOpenCheck,
    summary: 'Add documents, or have web sites proposed. Questions written from each show whether it helps.',
  },
  skill: {
    title: 'Agent Skill or plugin',
    command: 'Import an Agent Skill or a plugin',
    icon: Sparkles,
    summary: 'Bring in skills as bundles. A plugin arrives as a group, with its MCP servers.',
  },
  bundle: {
    title: 'Bundle zip',
    command: 'Import a bundle zip',
    icon: FileArchive,
    summary: 'Add a bundle from another team, with its data and its suite.',
  },
};

export type Flow = keyof typeof FLOWS;

export const FLOW_LIST = (Object.keys(FLOWS) as Flow[]).map((flow) => ({ flow, ...FLOWS[flow] }));
