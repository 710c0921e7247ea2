import { Bot, FileWarning, ScrollText } from 'lucide-react';
import { KINDS } from '../../tools/kinds.ts';
import { bundleColor } from '../../ui/bundle-color.ts';
import { cn } from '../../ui/cn.ts';
import type { CardData } from '../graph.ts';

/** A bundle shows its first tool's kind, in its own colour. */
export function ObjectIcon({ agent, bundle }: Pick<CardData, 'agent' | 'bundle'>) {
  const [tool] = bundle?.tools ?? [];
  const Icon = agent ? Bot : !bundle ? FileWarning : tool ? KINDS[tool.kind].icon : ScrollText;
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
