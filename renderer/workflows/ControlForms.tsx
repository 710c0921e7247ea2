import type { JsonObject } from '#shared/json.ts';
import {
  type Step,
  type StepsByKind,
  DEFAULT_ITEM,
  DEFAULT_ROUNDS,
  DEFAULT_PARALLEL,
  everyStep,
} from '#shared/workflows/steps.ts';
import {
  type Condition,
  type TestName,
  TESTS,
  TEST_NAMES,
  testsIn,
  conditionInWords,
} from '#shared/workflows/conditions.ts';
import type { Names, PlacedStep } from '#shared/workflows/names.ts';
import { asText } from '#shared/workflows/template.ts';
import { Field } from '../ui/Field.tsx';
import { NumberInput } from '../ui/Input.tsx';
import { Select } from '../ui/Select.tsx';
import { Section } from '../ui/Layout.tsx';
import { Checkbox, Segmented } from '../ui/Toggles.tsx';
import { withKey } from '../tools/records.ts';
import { ListInput, NameInput } from '../tools/controls/inputs.tsx';
import { Pairs } from '../tools/controls/Rows.tsx';
import { TemplateField, ValueSelect } from './TemplateField.tsx';
import { withNameChanged } from './step-tree.ts';
import { usableName } from './usable-name.ts';

export interface FormProps<S extends Step> extends Pick<PlacedStep, 'before' | 'inside'> {
  step: S;
  /** Undefined removes a key. */
  set: (changes: Partial<S>) => void;
}

type Comparison = Exclude<TestName, 'empty'> | 'yes' | 'empty' | 'filled';

const COMPARISONS: { value: Comparison; label: string }[] = [
  { value: 'yes', label: 'is yes' },
  ...TEST_NAMES.map((value) => ({ value, label: TESTS[value].label })),
  { value: 'filled', label: 'is not empty' },
];

export function ConditionFields({
  label,
  names,
  condition,
  onChange,
}: {
  label: string;
  names: Names;
  condition: Condition;
  onChange: (condition: Condition) => void;
}) {
  const [test, ...more] = testsIn(condition);
  const isBinary = test !== undefined && test !== 'empty';
  const choose = (next: Comparison) => {
    const { value } = condition;
    if (next === 'empty' || next === 'filled') return onChange({ value, empty: next === 'empty' });
    onChange(next === 'yes' ? { value } : { value, [next]: isBinary ? condition[test] : '' });
  };
  return (
    <>
      <ValueSelect
        label={label}
        names={names}
        value={condition.value}
        onChange={(value) => onChange({ ...condition, value })}
      />
      <div className="flex items-start gap-2">
        <Select
          aria-label="Test"
          className="w-36 shrink-0"
          value={condition.empty === false ? 'filled' : (test ?? 'yes')}
          options={COMPARISONS}
          onChange={choose}
        />
        {isBinary && (
          <TemplateField
            hidesLabel
            label="Compared with"
            names={names}
            value={String(condition[test])}
            onChange={(other) => onChange({ ...condition, [test]: other })}
          />
        )}
      </div>
      {more.length > 0 && <p className="text-xs text-muted">In all: {conditionInWords(condition)}</p>}
    </>
  );
}

export function OtherwiseBox({
  label,
  value,
  onChange,
}: {
  label: string;
  value?: string;
  onChange: (changes: { otherwise?: 'continue' }) => void;
}) {
  return (
    <Checkbox
      label={label}
      checked={value === 'continue'}
      onChange={(goesOn) => onChange({ otherwise: goesOn ? 'continue' : undefined })}
    />
  );
}

/** Texts by name, such as a table's columns. */
export function NamedValues({
  noun,
  names,
  values,
  onChange,
}: {
  noun: string;
  names: Names;
  values?: JsonObject;
  onChange: (values?: JsonObject) => void;
}) {
  return (
    <Pairs<unknown> noun={noun} pairs={values} blank="" onChange={onChange}>
      {(name, value, set) => (
        <TemplateField hidesLabel label={name} names={names} value={asText(value)} onChange={set} />
      )}
    </Pairs>
  );
}

export function RepeatForm({ step, set, inside }: FormProps<StepsByKind['repeat']>) {
  return (
    <>
      <ConditionFields label="Until" names={inside} condition={step.until} onChange={(until) => set({ until })} />
      <Field label="Most rounds" className="w-36">
        <NumberInput
          min={1}
          max={100}
          placeholder={String(DEFAULT_ROUNDS)}
          value={step.limit}
          onChange={(limit) => set({ limit })}
        />
      </Field>
      <OtherwiseBox label="Go on if the check never holds" value={step.otherwise} onChange={set} />
    </>
  );
}

export function EachForm({ step, set, before, inside }: FormProps<StepsByKind['for_each']>) {
  const { for_each: list, collect, as: item = DEFAULT_ITEM } = step;
  const taken = [...before.keys(), ...everyStep([step]).map(({ id }) => id)];
  const renameItem = (typed: string) => {
    const as = usableName(typed, taken);
    if (!as) return;
    const next = withNameChanged({ steps: step.steps, result: collect }, item, as);
    set({ as, steps: next.steps, collect: next.result ?? undefined });
  };
  return (
    <>
      {typeof list === 'string' ? (
        <ValueSelect
          label="List"
          hint="A text has an item on each line."
          names={before}
          value={list}
          onChange={(next) => set({ for_each: next })}
        />
      ) : (
        <Field label="List">
          <ListInput value={list} onChange={(next) => set({ for_each: next })} />
        </Field>
      )}
      <div className="flex gap-2">
        <Field label="Name of an item" hint={`Its steps use it as {{${item}}}.`} className="flex-1">
          <NameInput onLeaveOnly value={item} taken={taken} onChange={renameItem} />
        </Field>
        <Field label="At once" hint="With 1, each ends before the next begins." className="flex-1">
          <NumberInput
            min={1}
            max={32}
            placeholder={String(DEFAULT_PARALLEL)}
            value={step.parallel}
            onChange={(parallel) => set({ parallel })}
          />
        </Field>
      </div>
      <Section title="Columns" hint="Each item becomes a row. With no columns, it gives the output of its last step.">
        {typeof collect === 'string' ? (
          <TemplateField
            hidesLabel
            label="Each item"
            names={inside}
            value={collect}
            onChange={(next) => set({ collect: next || undefined })}
          />
        ) : (
          <NamedValues noun="column" names={inside} values={collect} onChange={(next) => set({ collect: next })} />
        )}
      </Section>
    </>
  );
}

const PAUSES = [
  { value: 'for', label: 'A length of time' },
  { value: 'until', label: 'A point in time' },
  { value: 'event', label: 'An outside event' },
] as const;

export function PauseForm({ step: { wait, otherwise }, set, before }: FormProps<StepsByKind['wait']>) {
  const mode = wait.event !== undefined ? 'event' : wait.until !== undefined ? 'until' : 'for';
  const limit = wait.until === undefined ? 'for' : 'until';
  const field = (key: keyof typeof wait, label: string, hint: string) => (
    <TemplateField
      label={label}
      hint={hint}
      names={before}
      value={String(wait[key] ?? '')}
      onChange={(text) => set({ wait: withKey(wait, key, text || (key === mode ? '' : undefined)) })}
    />
  );
  return (
    <>
      <Segmented label="Wait for" value={mode} options={PAUSES} onChange={(next) => set({ wait: { [next]: '' } })} />
      {mode === 'for' && field('for', 'How long', 'Such as 30 minutes or 3 days.')}
      {mode === 'until' && field('until', 'When', 'Such as 2027-03-20 09:00.')}
      {mode === 'event' && (
        <>
          {field('event', 'Event', 'It is sent from the run’s page or from the command line.')}
          {field(
            limit,
            'At most',
            `Such as ${limit === 'for' ? '3 days' : '2027-03-20 09:00'}. Leave it empty for no limit.`,
          )}
          {wait[limit] !== undefined && (
            <OtherwiseBox label="Go on if it does not come" value={otherwise} onChange={set} />
          )}
        </>
      )}
    </>
  );
}
