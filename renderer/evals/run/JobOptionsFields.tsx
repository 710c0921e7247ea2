import type { JobOptions } from '#shared/evals/run.ts';
import { Field } from '../../ui/Field.tsx';
import { NumberInput } from '../../ui/Input.tsx';
import { Checkbox } from '../../ui/Toggles.tsx';

export type RunOptions = JobOptions & { trials?: number };

interface Props {
  value: RunOptions;
  onChange: (value: RunOptions) => void;
  defaultTrials?: number;
}

export function JobOptionsFields({ value, onChange, defaultTrials }: Props) {
  const set = (change: RunOptions) => onChange({ ...value, ...change });
  return (
    <>
      <div className="grid grid-cols-4 gap-3">
        <Field label="Trials per case">
          <NumberInput
            min={1}
            max={100}
            placeholder={String(defaultTrials ?? 'Default')}
            value={value.trials}
            onChange={(trials) => set({ trials })}
          />
        </Field>
        <Field label="At once">
          <NumberInput
            min={1}
            max={256}
            placeholder="Default"
            value={value.concurrency}
            onChange={(concurrency) => set({ concurrency })}
          />
        </Field>
        <Field label="Pause at $">
          <NumberInput
            min={0.0001}
            step="any"
            placeholder="No cap"
            value={value.cap?.cost}
            onChange={(cost) => set({ cap: { ...value.cap, cost } })}
          />
        </Field>
        <Field label="Pause at tokens">
          <NumberInput
            min={1}
            placeholder="No cap"
            value={value.cap?.tokens}
            onChange={(tokens) => set({ cap: { ...value.cap, tokens } })}
          />
        </Field>
      </div>
      <Checkbox
        label="Reuse trials that nothing has changed for"
        checked={!value.fresh}
        onChange={(reuse) => set({ fresh: !reuse })}
      />
    </>
  );
}
