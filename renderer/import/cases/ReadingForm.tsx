import type { Reading, ReadOptions } from '#shared/exchange/cases.ts';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../ui/Field.tsx';
import { NumberInput } from '../../ui/Input.tsx';
import { Section } from '../../ui/Layout.tsx';
import { Select } from '../../ui/Select.tsx';

const ENCODINGS = {
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16',
  'utf-16be': 'UTF-16 BE',
  'windows-1252': 'Western',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  gbk: 'GBK',
  big5: 'Big5',
  shift_jis: 'Shift JIS',
  'euc-kr': 'Korean',
};
const DELIMITERS = { ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Bar' };

interface ReadingFormProps {
  /** Absent when the file could not be read, which is when these settings matter most. */
  reading?: Reading;
  options: ReadOptions;
  onChange: (options: ReadOptions) => void;
}

export function ReadingForm({ reading, options, onChange }: ReadingFormProps) {
  const isTable = !reading || reading.headerRow !== undefined;
  const detected = (label: string, key: 'encoding' | 'delimiter', names: Record<string, string>) => (
    <Field label={label}>
      <Select
        value={options[key] ?? reading?.[key] ?? ''}
        options={[{ value: '', label: 'Detect' }, ...Object.entries(names).map(([value, label]) => ({ value, label }))]}
        onChange={(value) => onChange({ ...options, [key]: value || undefined })}
      />
    </Field>
  );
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
          <>
            {detected('Encoding', 'encoding', ENCODINGS)}
            {isTable && detected('Delimiter', 'delimiter', DELIMITERS)}
          </>
        )}
        {isTable && (
          <Field label="Header row" hint="0 if there is none">
            <NumberInput
              min={0}
              placeholder="Detect"
              value={options.headerRow ?? reading?.headerRow}
              onChange={(headerRow) => onChange({ ...options, headerRow })}
            />
          </Field>
        )}
      </div>
      {!reading && Object.keys(options).length > 0 && (
        <Button className="self-start" onClick={() => onChange({})}>
          Detect everything again
        </Button>
      )}
    </Section>
  );
}
