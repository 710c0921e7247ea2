import {
  ANSWER_CHECKS,
  type AnswerCheck,
  type CasePreview,
  type MappingChoice,
  type Role,
} from '#shared/exchange/cases.ts';
import { Field } from '../../ui/Field.tsx';
import { Textarea } from '../../ui/Input.tsx';
import { Section } from '../../ui/Layout.tsx';
import { Select } from '../../ui/Select.tsx';

export const ROLE_LABELS: Record<Role, string> = {
  input: 'Input',
  expected: 'Expected answer',
  tool: 'Tool to call',
  id: 'Id',
};

const CHECKS = (Object.keys(ANSWER_CHECKS) as AnswerCheck[]).map((value) => ({ value, label: ANSWER_CHECKS[value] }));
/** Column names are trimmed, so none starts with a space. */
const SEVERAL = ' several';

interface MappingFormProps {
  preview: CasePreview;
  choice: MappingChoice;
  onChange: (choice: MappingChoice) => void;
}

export function MappingForm({ preview: { reading, mapping: guessed }, choice, onChange }: MappingFormProps) {
  const mapping = { ...guessed, ...choice };
  const set = (change: MappingChoice) => onChange({ ...choice, ...change });
  const columns = reading.columns.map((column) => ({ value: column, label: column }));
  const optional = (role: Role) => (
    <Field label={ROLE_LABELS[role]}>
      <Select
        value={mapping[role] ?? ''}
        options={[{ value: '', label: 'None' }, ...columns]}
        onChange={(column) => set({ [role]: column || null })}
      />
    </Field>
  );
  const hasTemplate = typeof mapping.template === 'string';
  return (
    <Section title="Columns">
      <Field label={ROLE_LABELS.input}>
        <Select
          value={hasTemplate ? SEVERAL : (mapping.input ?? '')}
          options={[
            { value: '', label: 'Choose a column', disabled: true },
            ...columns,
            { value: SEVERAL, label: 'Several columns…' },
          ]}
          onChange={(column) =>
            set(
              column === SEVERAL
                ? { input: null, template: `{{${mapping.input ?? reading.columns[0]}}}` }
                : { input: column, template: null },
            )
          }
        />
      </Field>
      {hasTemplate && (
        <Field label="Input template" hint="A column’s name in double braces stands for its cell.">
          <Textarea
            value={mapping.template ?? ''}
            onChange={({ target }) => set({ template: target.value })}
            className="font-mono text-xs"
          />
        </Field>
      )}
      {optional('expected')}
      {mapping.expected && (
        <Field label="The agent passes if its answer">
          <Select value={mapping.check} options={CHECKS} onChange={(check) => set({ check })} />
        </Field>
      )}
      <div className="grid grid-cols-2 gap-2.5">
        {optional('tool')}
        {optional('id')}
      </div>
    </Section>
  );
}
