import { entryOf } from '#shared/evals/checks.ts';
import type { ToolDescription } from '#shared/tools/describe.ts';
import type { Check, CheckValue } from '#shared/workspace/suite.ts';
import { InputBuilder } from '../tools/controls/InputBuilder.tsx';
import { AddButton, Row } from '../tools/controls/Rows.tsx';
import { Field } from '../ui/Field.tsx';
import { Input, NumberInput, Textarea } from '../ui/Input.tsx';
import { Select } from '../ui/Select.tsx';
import { Checkbox } from '../ui/Toggles.tsx';
import { CallFields, toolChoices } from './CallFields.tsx';
import { CHECK_KINDS, makeCheck } from './check-kinds.ts';
import { TextList } from './TextList.tsx';

const FILE_TESTS = [
  ['contains', 'Contains'],
  ['not_contains', 'Does not contain'],
  ['equals', 'Equals'],
] as const;

const PLACEHOLDERS: Record<string, string> = {
  judge: 'What a good answer does, such as: States the rate without hedging.',
  matches: 'A regular expression, such as 19\\s?%',
};

const shown = (value: number) => (Number.isNaN(value) ? undefined : value);

function FileFields({ file, onChange }: { file: CheckValue<'file'>; onChange: (file: CheckValue<'file'>) => void }) {
  const isAbsent = file.exists === false;
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-2">
      <Input
        aria-label="Path"
        placeholder="Path in the sandbox"
        value={file.path}
        onChange={({ target }) => onChange({ ...file, path: target.value })}
      />
      <Checkbox
        label="It must not exist"
        checked={isAbsent}
        onChange={(absent) => onChange({ path: file.path, exists: absent ? false : undefined })}
      />
      {!isAbsent && (
        <div className="grid grid-cols-3 gap-2">
          {FILE_TESTS.map(([key, label]) => (
            <Field key={key} label={label}>
              <Textarea
                className="min-h-8 py-1.25"
                value={file[key] ?? ''}
                onChange={({ target }) => onChange({ ...file, [key]: target.value || undefined })}
              />
            </Field>
          ))}
        </div>
      )}
    </div>
  );
}

export function CheckFields({
  check,
  tools,
  onChange,
}: {
  check: Check;
  tools: ToolDescription[];
  onChange: (check: Check) => void;
}) {
  const { kind, value } = entryOf(check);
  const { label } = CHECK_KINDS[kind];
  switch (kind) {
    case 'calls':
    case 'never_calls':
      return (
        <CallFields label={label} call={value} tools={tools} onChange={(call) => onChange(makeCheck(kind, call))} />
      );
    case 'calls_in_order':
      return (
        <div className="flex min-w-0 flex-1 flex-col gap-2">
          {value.map((call, index) => (
            <Row
              key={index}
              removeLabel={`Remove call ${index + 1}`}
              onRemove={() => onChange({ calls_in_order: value.toSpliced(index, 1) })}
            >
              <CallFields
                label={`Call ${index + 1}`}
                call={call}
                tools={tools}
                onChange={(next) => onChange({ calls_in_order: value.with(index, next) })}
              />
            </Row>
          ))}
          <AddButton onClick={() => onChange({ calls_in_order: [...value, ''] })}>Then another</AddButton>
        </div>
      );
    case 'asks_before':
      return (
        <Select
          aria-label={label}
          className="flex-1"
          value={value === true ? '' : value}
          options={[{ value: '', label: 'Changing anything' }, ...toolChoices(tools)]}
          onChange={(tool) => onChange({ asks_before: tool || true })}
        />
      );
    case 'contains_any':
      return (
        <TextList
          noun="Wording"
          addLabel="Or another"
          items={value}
          onChange={(items) => onChange({ contains_any: items })}
        />
      );
    case 'retrieves':
    case 'cites':
      return (
        <TextList
          noun="Source"
          placeholder="A document’s file name, or a part of it"
          addLabel="And another"
          items={[value].flat()}
          onChange={(items) => onChange(makeCheck(kind, items.length > 1 ? items : items.join('')))}
        />
      );
    case 'number': {
      const { value: number, tolerance } = typeof value === 'number' ? { value, tolerance: undefined } : value;
      const set = (next = NaN, within?: number) =>
        onChange({ number: within ? { value: next, tolerance: within } : next });
      return (
        <div className="flex flex-1 items-center gap-2">
          <NumberInput aria-label="Number" step="any" value={shown(number)} onChange={(next) => set(next, tolerance)} />
          ±
          <NumberInput
            aria-label="Tolerance"
            step="any"
            min={0}
            placeholder="0"
            value={tolerance}
            onChange={(within) => set(number, within)}
          />
        </div>
      );
    }
    case 'json':
      return (
        <div className="min-w-0 flex-1 pt-0.5">
          <InputBuilder schema={value === true ? { type: 'object' } : value} onChange={(json) => onChange({ json })} />
        </div>
      );
    case 'file':
      return <FileFields file={value} onChange={(file) => onChange({ file })} />;
    case 'max_calls':
    case 'max_tokens':
      return (
        <NumberInput
          aria-label={label}
          min={kind === 'max_calls' ? 0 : 1}
          value={shown(value)}
          onChange={(limit = NaN) => onChange(makeCheck(kind, limit))}
        />
      );
    default:
      return (
        <Textarea
          aria-label={label}
          placeholder={PLACEHOLDERS[kind]}
          className="min-h-8 py-1.25"
          value={value}
          onChange={({ target }) => onChange(makeCheck(kind, target.value))}
        />
      );
  }
}
