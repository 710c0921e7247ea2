import {
  BookOpen,
  Bot,
  Calculator,
  Code,
  FolderOpen,
  Globe,
  type LucideIcon,
  MessageCircleQuestion,
  MessageSquareText,
  Plug,
  Table2,
} from 'lucide-react';
import { freshName } from '#shared/fresh-name.ts';
import { definitionName } from '#shared/tools/describe.ts';
import type { ToolDefinition, ToolKind, ToolOfKind } from '#shared/workspace/tools.ts';

interface Kind<K extends ToolKind> {
  label: string;
  hint: string;
  icon: LucideIcon;
  blank: ToolOfKind<K>;
}

export const KINDS: { [K in ToolKind]: Kind<K> } = {
  knowledge: {
    label: 'Knowledge source',
    hint: 'Search documents and cite them',
    icon: BookOpen,
    blank: { name: 'search_documents', kind: 'knowledge', folder: 'documents' },
  },
  table: {
    label: 'Table',
    hint: 'Look up rows of a spreadsheet',
    icon: Table2,
    blank: { name: 'look_up_rows', kind: 'table', file: '' },
  },
  files: {
    label: 'Files',
    hint: 'Read and write in a private area',
    icon: FolderOpen,
    blank: { kind: 'files', folder: 'files' },
  },
  canned: {
    label: 'Canned replies',
    hint: 'Stand in for a tool not built yet',
    icon: MessageSquareText,
    blank: { name: 'new_tool', kind: 'canned' },
  },
  calculator: {
    label: 'Calculator',
    hint: 'Arithmetic with exact decimals',
    icon: Calculator,
    blank: { name: 'calculate', kind: 'calculator' },
  },
  ask: {
    label: 'Ask the user',
    hint: 'Pause for an answer or a choice',
    icon: MessageCircleQuestion,
    blank: { name: 'ask_user', kind: 'ask' },
  },
  subagent: {
    label: 'Sub-agent',
    hint: 'Hand a task to another prompt',
    icon: Bot,
    blank: { name: 'delegate', kind: 'subagent', prompt: '', bundles: [] },
  },
  http: {
    label: 'HTTP request',
    hint: 'Call a web service',
    icon: Globe,
    blank: { name: 'request', kind: 'http', method: 'GET', url: '' },
  },
  mcp: {
    label: 'MCP server',
    hint: 'Use the tools of a server',
    icon: Plug,
    blank: { name: 'server', kind: 'mcp', command: '' },
  },
  script: {
    label: 'Script',
    hint: 'Run JavaScript in a sandbox',
    icon: Code,
    blank: { name: 'run_script', kind: 'script', code: 'return { received: args };\n' },
  },
};

export const KIND_NAMES = Object.keys(KINDS) as ToolKind[];

export function renamedAmong(tool: ToolDefinition, others: ToolDefinition[]): ToolDefinition {
  return tool.kind === 'files' ? tool : { ...tool, name: freshName(tool.name, others.map(definitionName)) };
}

export function blankTool(kind: ToolKind, others: ToolDefinition[]): ToolDefinition {
  const tool = renamedAmong(KINDS[kind].blank, others);
  if (tool.kind !== 'knowledge') return tool;
  const folders = others.flatMap((other) => ('folder' in other && other.folder) || []);
  return { ...tool, folder: freshName(tool.folder, folders) };
}
