import { type CaseClock, caseClockSchema, clockStart } from '#shared/schedules/case-clock.ts';
import { wallTime } from '#shared/schedules/when.ts';
import { readDuration } from '#shared/workflows/times.ts';
import { type Case, turnsOf } from '#shared/workspace/suite.ts';
import { TypedTextarea } from '../tools/controls/inputs.tsx';
import { AddButton, Row } from '../tools/controls/Rows.tsx';
import { unlessEmpty, withKey } from '../tools/records.ts';
import { Field } from '../ui/Field.tsx';
import { Input, NumberInput } from '../ui/Input.tsx';
import { Section } from '../ui/Layout.tsx';
import { Select } from '../ui/Select.tsx';
import { useItemKeys } from '../ui/useItemKeys.ts';

interface Props {
  value: Case;
  onChange: (change: Partial<Case>) => void;
}

const UNITS = ['days', 'hours', 'minutes'].map((unit) => ({ value: unit, label: unit }));

function amountAndUnit(duration: string): [number, string] {
  const [, amount, written] = /^([\d.]+) (days|hours|minutes)$/.exec(duration) ?? [];
  if (written) return [Number(amount), written];
  const count = (unit: string) => readDuration(duration) / readDuration(`1 ${unit}`);
  const unit = UNITS.find(({ value }) => Number.isInteger(count(value)))?.value ?? 'minutes';
  return [count(unit), unit];
}

export function StartingMemory({ value: { memory = [] }, onChange }: Props) {
  const keys = useItemKeys(memory);
  return (
    <Section
      title="Memory"
      hint="All that the agent remembers of this user when the trial starts. No other trial sees it."
    >
      {memory.map((entry, at) => {
        const { text, date } = typeof entry === 'string' ? { text: entry, date: undefined } : entry;
        const set = (next: string, day = date) =>
          onChange({ memory: memory.with(at, day ? { text: next, date: day } : next) });
        return (
          <Row
            key={keys[at]}
            removeLabel={`Remove memory ${at + 1}`}
            onRemove={() => onChange({ memory: unlessEmpty(memory.toSpliced(at, 1)) })}
          >
            <TypedTextarea
              aria-label={`Memory ${at + 1}`}
              className="min-h-8 flex-1 py-1.25"
              value={text}
              onChange={(next) => set(next)}
            />
            <Input
              type="date"
              max="9999-12-31"
              aria-label={`Date of memory ${at + 1}`}
              className="w-36"
              value={date ?? ''}
              onChange={({ target }) => set(text, target.value)}
            />
          </Row>
        );
      })}
      <AddButton onClick={() => onChange({ memory: [...memory, ''] })}>Add a memory</AddButton>
    </Section>
  );
}

export function ClockFields({ value, onChange }: Props) {
  const { clock = {} } = value;
  const { advance = [] } = clock;
  const keys = useItemKeys(advance);
  const start = clockStart(clock);
  const set = (key: keyof CaseClock, next: unknown) => {
    const { data } = caseClockSchema.safeParse(withKey<unknown>(clock, key, next));
    if (data) onChange({ clock: unlessEmpty(data) });
  };
  const turns = turnsOf(value)
    .slice(0, -1)
    .map((_, at) => ({ value: String(at + 1), label: `after turn ${at + 1}` }));
  return (
    <Section
      title="Clock"
      hint="It stands still unless you let time pass. Follow-ups that fall due then run, and the checks see them."
    >
      <Field label="Starts at (UTC)" className="max-w-56">
        <Input
          type="datetime-local"
          max="9999-12-31T23:59"
          defaultValue={start === undefined ? '' : wallTime(start, 'UTC')}
          key={value.id}
          onChange={({ target }) => set('start', target.value || undefined)}
        />
      </Field>
      {advance.map((step, at) => {
        const [amount, unit] = amountAndUnit(step.by);
        const change = (next: Partial<typeof step>) => set('advance', advance.with(at, { ...step, ...next }));
        return (
          <Row
            key={keys[at]}
            removeLabel={`Remove time span ${at + 1}`}
            onRemove={() => set('advance', unlessEmpty(advance.toSpliced(at, 1)))}
          >
            <NumberInput
              aria-label="Time that passes"
              className="w-20"
              min={0}
              step="any"
              value={amount}
              onChange={(next) => next !== undefined && change({ by: `${next} ${unit}` })}
            />
            <Select
              aria-label="Unit"
              className="w-28"
              value={unit}
              options={UNITS}
              onChange={(next) => change({ by: `${amount} ${next}` })}
            />
            <Select
              aria-label="When it passes"
              className="flex-1"
              value={String(step.after_turn ?? '')}
              options={[{ value: '', label: value.inputs ? 'after the run' : 'after the last turn' }, ...turns]}
              onChange={(turn) => change({ after_turn: Number(turn) || undefined })}
            />
          </Row>
        );
      })}
      <AddButton onClick={() => set('advance', [...advance, { by: '1 day' }])}>Let time pass</AddButton>
    </Section>
  );
}
