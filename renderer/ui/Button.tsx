import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, useState } from 'react';
import { cn } from './cn.ts';
import { Spinner } from './Progress.tsx';
import { Tooltip } from './Tooltip.tsx';

const VARIANTS = {
  primary: 'bg-accent-solid text-white shadow-card hover:brightness-95 focus-visible:outline-offset-2',
  secondary: 'border border-line-strong bg-raised text-ink shadow-card hover:bg-sunken',
  ghost: 'text-muted hover:bg-hover hover:text-ink aria-pressed:bg-accent-soft aria-pressed:text-accent',
  danger: 'border border-line-strong bg-raised text-danger shadow-card hover:bg-danger-soft',
};

const SIZES = {
  sm: 'h-7 gap-1.5 px-2 text-xs [&_svg]:size-3.5',
  md: 'h-8 gap-1.5 px-3',
  lg: 'h-10 gap-2 px-4 text-base',
};

interface ButtonProps extends ComponentProps<'button'> {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
  busy?: boolean;
}

export function Button({
  variant = 'secondary',
  size = 'md',
  icon: Icon,
  busy,
  disabled,
  className,
  children,
  onClick,
  onFocus,
  onBlur,
  ...rest
}: ButtonProps) {
  const [hasFocus, setHasFocus] = useState(false);
  const isOff = disabled || busy;
  return (
    <button
      type="button"
      // A disabled element drops the focus, so a button that has it only refuses to act.
      disabled={isOff && !hasFocus}
      aria-disabled={isOff || undefined}
      onClick={isOff ? (event) => event.preventDefault() : onClick}
      onFocus={(event) => {
        setHasFocus(true);
        onFocus?.(event);
      }}
      onBlur={(event) => {
        setHasFocus(false);
        onBlur?.(event);
      }}
      className={cn(
        'inline-flex shrink-0 items-center justify-center rounded-md font-medium whitespace-nowrap select-none aria-disabled:pointer-events-none aria-disabled:opacity-50',
        VARIANTS[variant],
        SIZES[size],
        className,
      )}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}

/** The label is both the tooltip and the accessible name. */
export function IconButton({
  label,
  shortcut,
  className,
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string; shortcut?: string }) {
  return (
    <Tooltip content={label} shortcut={shortcut}>
      <Button variant="ghost" aria-label={label} className={cn('aspect-square px-0', className)} {...rest} />
    </Tooltip>
  );
}
