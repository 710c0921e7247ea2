import { ChevronDown } from 'lucide-react';
import type { ComponentProps } from 'react';
import { cn } from './cn.ts';
import { useFieldControl } from './Field.tsx';
import { controlClass } from './Input.tsx';

export interface Choice<T extends string> {
  value: T;
  label: string;
  disabled?: boolean;
}

interface SelectProps<T extends string> extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  value: T;
  options: readonly Choice<T>[];
  onChange: (value: T) => void;
}

export function Select<T extends string>({ value, options, onChange, className, ...rest }: SelectProps<T>) {
  // A value from a hand-edited file is shown as it is, never swapped for the first option.
  const shown = options.some((option) => option.value === value) ? options : [{ value, label: value }, ...options];
  return (
    <div className={cn('relative min-w-0', className)}>
      <select
        {...useFieldControl()}
        value={value}
        onChange={({ target }) => onChange(target.value as T)}
        className={cn(controlClass, 'h-8 appearance-none truncate pr-7')}
        {...rest}
      >
        {shown.map(({ label, ...option }) => (
          <option key={option.value} {...option}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-faint" />
    </div>
  );
}
