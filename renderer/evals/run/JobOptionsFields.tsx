import type { JobOptions } from '#shared/evals/run.ts';
import { CapFields } from '../../jobs/CapFields.tsx';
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
        <CapFields cap={value.cap} onChange={(cap) => set({ cap })} />
      </div>
      <Checkbox
        label="Reuse trials that nothing has changed for"
        checked={!value.fresh}
        onChange={(reuse) => set({ fresh: !reuse })}
      />
    </>
  );
}
