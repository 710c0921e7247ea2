import { type LucideIcon, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/Button.tsx';

interface SidePanelProps {
  label: string;
  icon: LucideIcon;
  title: string;
  toolbar?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

export function SidePanel({ label, icon: Icon, title, toolbar, onClose, children }: SidePanelProps) {
  return (
    <aside
      aria-label={label}
      className="mr-5 mb-5 flex w-[44%] max-w-3xl shrink-0 animate-appear flex-col overflow-hidden rounded-2xl border bg-surface shadow-card"
    >
      <div className="flex h-13 shrink-0 items-center gap-2.5 border-b pr-3 pl-5">
        <Icon className="text-muted" />
        <h2 className="min-w-0 flex-1 truncate text-base font-semibold">{title}</h2>
        <IconButton icon={X} label="Close" shortcut="Escape" onClick={onClose} />
      </div>
      {toolbar && <div className="flex shrink-0 items-center gap-3 border-b py-2 pr-3 pl-5">{toolbar}</div>}
      <div tabIndex={0} className="min-h-0 flex-1 overflow-y-auto px-8 py-7 text-base -outline-offset-2">
        {children}
      </div>
    </aside>
  );
}
