import { ChevronDown } from 'lucide-react';
import { useState } from 'react';
import { DEFAULT_MODEL } from '#shared/workspace/agent.ts';
import { cn } from '../ui/cn.ts';
import { useFieldControl } from '../ui/Field.tsx';
import { controlClass } from '../ui/Input.tsx';
import { Popover } from '../ui/Popover.tsx';
import { FieldNote } from './FieldNote.tsx';
import { ModelList } from './ModelList.tsx';
import { useModelDescription } from './useModels.ts';

interface ModelPickerProps {
  value: string;
  onChange: (ref: string) => void;
  /** Where the default itself is chosen, “Default” is not on offer. */
  inSettings?: boolean;
}

export function ModelPicker({ value, onChange, inSettings }: ModelPickerProps) {
  const [open, setOpen] = useState(false);
  const field = useFieldControl();
  const model = useModelDescription(value);
  const name = model?.name ?? value;
  const [title, aside] = value === DEFAULT_MODEL && !inSettings ? ['Default', model?.name] : [name, model?.group];
  const choose = (ref: string) => {
    setOpen(false);
    if (ref !== value) onChange(ref);
  };
  const trigger = (
    <button
      type="button"
      role="combobox"
      aria-label={field.id ? undefined : 'Model'}
      {...field}
      className={cn(controlClass, 'flex h-8 items-center gap-2 pr-2 text-left')}
    >
      <span className="truncate">{title}</span>
      <span className="min-w-0 flex-1 truncate text-muted">{aside}</span>
      <ChevronDown className="size-3.5 text-faint" />
    </button>
  );
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <Popover
        label="Choose a model"
        open={open}
        onOpenChange={setOpen}
        trigger={trigger}
        className="w-88 min-w-(--radix-popover-trigger-width) p-0"
      >
        <ModelList value={value} inSettings={inSettings} onChoose={choose} />
      </Popover>
      {model?.problem && <FieldNote>{model.problem}</FieldNote>}
    </div>
  );
}
