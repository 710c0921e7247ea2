import type { Parameter, ParameterValues } from '#shared/workspace/parameters.ts';
import { Input, NumberInput } from '../../ui/Input.tsx';
import { Select } from '../../ui/Select.tsx';

type Value = ParameterValues[string] | undefined;

interface ParameterInputProps {
  parameter: Parameter;
  value: Value;
  onChange: (value: Value) => void;
  /** Parameters of the calling bundle, whose values can be passed on. */
  inherited?: string[];
  /** Nothing else will give a value if this and the default are missing. */
  required?: boolean;
}

export function ParameterInput({ parameter, value, onChange, inherited = [], required }: ParameterInputProps) {
  const missing = required ? 'Needs a value' : 'Not set';
  const unset = parameter.default === undefined ? missing : `Default (${parameter.default})`;
  if (parameter.type === 'number') {
    return (
      <NumberInput
        step="any"
        placeholder={unset}
        value={typeof value === 'number' ? value : undefined}
        onChange={onChange}
      />
    );
  }
  if (parameter.type === 'text') {
    return (
      <Input
        placeholder={unset}
        value={String(value ?? '')}
        onChange={({ target }) => onChange(target.value || undefined)}
      />
    );
  }
  const choices =
    parameter.type === 'boolean'
      ? [true, false].map((choice) => ({ choice, label: choice ? 'Yes' : 'No' }))
      : [
          ...(parameter.options ?? []).map((choice) => ({ choice, label: String(choice) })),
          ...inherited.map((name) => ({ choice: `{{${name}}}`, label: `Same as this bundle’s ${name}` })),
        ];
  return (
    <Select
      value={String(value ?? '')}
      options={[{ value: '', label: unset }, ...choices.map(({ choice, label }) => ({ value: String(choice), label }))]}
      onChange={(text) => onChange(choices.find(({ choice }) => String(choice) === text)?.choice)}
    />
  );
}
