import { RadioGroup, Switch as RadixSwitch } from 'radix-ui';
import type { ReactNode } from 'react';
import { cn } from './cn.ts';

interface ToggleProps {
  label: ReactNode;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  checked: boolean;
  onChange: (checked: boolean) => void;
  disabled?: boolean;
  className?: string;
}

export function Checkbox({ label, hideLabel, onChange, className, ...rest }: ToggleProps) {
  return (
    <label className={cn('relative flex items-start gap-2 has-disabled:opacity-60', className)}>
      <input
        type="checkbox"
        className="mt-0.75 size-3.5 shrink-0 accent-accent-solid focus-visible:outline-offset-2"
        onChange={({ target }) => onChange(target.checked)}
        {...rest}
      />
      <span className={hideLabel ? 'sr-only' : 'min-w-0'}>{label}</span>
    </label>
  );
}

export function Switch({ label, hideLabel, onChange, className, ...rest }: ToggleProps) {
  return (
    <label className={cn('relative inline-flex items-center gap-2 has-disabled:opacity-60', className)}>
      <RadixSwitch.Root
        onCheckedChange={onChange}
        className="h-4 w-7 shrink-0 rounded-full bg-line-strong p-0.5 focus-visible:outline-offset-2 data-[state=checked]:bg-accent-solid"
        {...rest}
      >
        <RadixSwitch.Thumb className="block size-3 rounded-full bg-white shadow-card transition-transform data-[state=checked]:translate-x-3" />
      </RadixSwitch.Root>
      <span className={hideLabel ? 'sr-only' : undefined}>{label}</span>
    </label>
  );
}

interface SegmentedProps<T extends string> {
  label: string;
  value: T;
  options: readonly { value: T; label: ReactNode; disabled?: boolean }[];
  onChange: (value: T) => void;
  className?: string;
}

export function Segmented<T extends string>({ label, value, options, onChange, className }: SegmentedProps<T>) {
  return (
    <RadioGroup.Root
      aria-label={label}
      value={value}
      onValueChange={(next) => onChange(next as T)}
      className={cn('inline-flex h-8 w-fit shrink-0 rounded-md border bg-sunken p-0.5', className)}
    >
      {options.map(({ label: text, ...option }) => (
        <RadioGroup.Item
          key={option.value}
          className="flex grow items-center justify-center gap-1.5 rounded px-2.5 text-xs font-medium whitespace-nowrap text-muted hover:text-ink disabled:opacity-50 data-[state=checked]:bg-raised data-[state=checked]:text-ink data-[state=checked]:shadow-card dark:data-[state=checked]:bg-line"
          {...option}
        >
          {text}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
