import { DRY_RUN_MODEL, type Reasoning, REASONING_LEVELS } from '#shared/workspace/agent.ts';
import { useFieldControl } from '../ui/Field.tsx';
import { Select } from '../ui/Select.tsx';
import { useModelDescription } from './useModels.ts';

export const LEVEL_LABELS: Record<Reasoning, string> = {
  none: 'None',
  minimal: 'Minimal',
  low: 'Low',
  medium: 'Medium',
  high: 'High',
  xhigh: 'Extra high',
  max: 'Max',
};

interface ReasoningPickerProps {
  model: string;
  value: Reasoning | undefined;
  onChange: (level: Reasoning | undefined) => void;
}

/** Offers the levels that the model takes. One that is set already stays, and `ModelNotices` says what will happen to it. */
export function ReasoningPicker({ model, value, onChange }: ReasoningPickerProps) {
  const described = useModelDescription(model, value);
  // An agent that is only tried on Dry run here may be meant for any model.
  const facts = described?.ref === DRY_RUN_MODEL ? undefined : described;
  const levels = REASONING_LEVELS.filter((level) => level === value || (facts?.levels?.includes(level) ?? true));
  const options = [
    { value: '' as const, label: facts?.defaultLevel ? `Model’s own (${facts.defaultLevel})` : 'Model’s own' },
    ...levels.map((level) => ({ value: level, label: LEVEL_LABELS[level] })),
  ];
  return (
    <Select<Reasoning | ''>
      aria-label={useFieldControl().id ? undefined : 'Reasoning'}
      value={value ?? ''}
      options={options}
      onChange={(level) => onChange(level || undefined)}
    />
  );
}
