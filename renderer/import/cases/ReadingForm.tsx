import type { Reading, ReadOptions } from '#shared/exchange/cases.ts';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../ui/Field.tsx';
import { NumberInput } from '../../ui/Input.tsx';
import { Section } from '../../ui/Layout.tsx';
import { Select } from '../../ui/Select.tsx';

const DELIMITERS = [
  { value: '', label: 'Detect' },
  { value: ',', label: 'Comma' },
  { value: ';', label: 'Semicolon' },
  { value: '\t', label: 'Tab' },
  { value: '|', label: 'Bar' },
];

interface ReadingFormProps {
  /** Absent when the file could not be read, which is when these settings matter most. */
  reading?: Reading;
  options: ReadOptions;
  onChange: (options: ReadOptions) => void;
}

export function ReadingForm({ reading, options, onChange }: ReadingFormProps) {
  if (reading && reading.headerRow === undefined) return null;
  return (
    <Section title="How the file is read">
      <div className="grid grid-cols-2 gap-2.5">
        {reading?.sheets ? (
          <Field label="Sheet">
            <Select
              value={options.sheet ?? reading.sheet ?? ''}
              options={reading.sheets.map((sheet) => ({ value: sheet, label: sheet }))}
              onChange={(sheet) => onChange({ sheet })}
            />
          </Field>
        ) : (
          <Field label="Delimiter">
            <Select
              value={options.delimiter ?? reading?.delimiter ?? ''}
              options={DELIMITERS}
              onChange={(delimiter) => onChange({ ...options, delimiter: delimiter || undefined })}
            />
          </Field>
        )}
        <Field label="Header row" hint="0 if there is none">
          <NumberInput
            min={0}
            placeholder="Detect"
            value={options.headerRow ?? reading?.headerRow}
            onChange={(headerRow) => onChange({ ...options, headerRow })}
          />
        </Field>
      </div>
      {!reading && Object.keys(options).length > 0 && (
        <Button className="self-start" onClick={() => onChange({})}>
          Detect everything again
        </Button>
      )}
    </Section>
  );
}
