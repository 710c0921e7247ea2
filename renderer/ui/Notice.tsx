import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '#shared/errors.ts';
import { cn } from './cn.ts';
import { type Tone, toneFill, toneText } from './tone.ts';

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

interface NoticeProps {
  tone?: Tone;
  icon?: LucideIcon;
  title?: string;
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Notice({
  tone = 'neutral',
  icon: Icon = ICONS[tone],
  title,
  action,
  className,
  children,
}: NoticeProps) {
  return (
    <div
      role={tone === 'danger' ? 'alert' : 'status'}
      className={cn('flex items-center gap-3 rounded-lg px-3 py-2', toneFill[tone], className)}
    >
      <div className="flex min-w-0 flex-1 gap-2">
        <Icon className={cn('mt-0.5', toneText[tone])} />
        <div className="min-w-0 wrap-anywhere whitespace-pre-line">
          {title && <p className="font-medium">{title}</p>}
          {children}
        </div>
      </div>
      {action}
    </div>
  );
}

/** Renders nothing without an error. */
export function ErrorNotice({ error, ...rest }: { error: unknown } & Pick<NoticeProps, 'action' | 'className'>) {
  return error ? (
    <Notice tone="danger" {...rest}>
      {messageOf(error)}
    </Notice>
  ) : null;
}
