import {
  BookOpen,
  Bot,
  Braces,
  Calculator,
  FileWarning,
  FolderOpen,
  Globe,
  type LucideIcon,
  MessageCircleQuestionMark,
  Plug,
  ScrollText,
  Table2,
  Users,
  Wrench,
} from 'lucide-react';
import type { ToolKind } from '#shared/workspace/tools.ts';
import { bundleColor } from '../../ui/bundle-color.ts';
import { cn } from '../../ui/cn.ts';
import type { CardData } from '../graph.ts';

const TOOL_ICONS: Record<ToolKind, LucideIcon> = {
  canned: Wrench,
  files: FolderOpen,
  knowledge: BookOpen,
  table: Table2,
  calculator: Calculator,
  ask: MessageCircleQuestionMark,
  subagent: Users,
  http: Globe,
  mcp: Plug,
  script: Braces,
};

/** A bundle shows its first tool's kind, in its own colour. */
export function ObjectIcon({ agent, bundle }: Pick<CardData, 'agent' | 'bundle'>) {
  const [tool] = bundle?.tools ?? [];
  const Icon = agent ? Bot : !bundle ? FileWarning : tool ? TOOL_ICONS[tool.kind] : ScrollText;
  return (
    <span
      data-mark
      className={cn(
        'grid size-8 shrink-0 place-items-center rounded-lg',
        agent ? 'bg-ink text-raised' : 'bg-danger-soft text-danger',
      )}
      style={bundle && { background: bundleColor(bundle.id, 0.14), color: bundleColor(bundle.id) }}
    >
      <Icon />
    </span>
  );
}
