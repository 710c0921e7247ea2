import type { Bundle } from '#shared/workspace/bundle.ts';
import type { ParameterValues } from '#shared/workspace/parameters.ts';
import type { BundleUse } from '#shared/workspace/uses.ts';
import { ParameterInput } from '../../tools/parameters/ParameterInput.tsx';
import { unlessEmpty, withKey } from '../../tools/records.ts';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../ui/Field.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Checkbox } from '../../ui/Toggles.tsx';

type Value = ParameterValues[string] | undefined;

/** How one agent uses one bundle: its parameter values, and when it is loaded. */
export function UseSettings({
  bundle,
  use,
  onChange,
}: {
  bundle: Bundle;
  use: BundleUse;
  onChange: (use: BundleUse) => void;
}) {
  const setValue = (name: string, value: Value) =>
    onChange({ ...use, with: unlessEmpty(withKey(use.with, name, value)) });
  const strays = Object.keys(use.with ?? {}).filter((name) => !Object.hasOwn(bundle.parameters, name));
  return (
    <>
      {Object.entries(bundle.parameters).map(([name, parameter]) => (
        <Field key={name} label={name} hint={parameter.description}>
          <ParameterInput
            required
            parameter={parameter}
            value={use.with?.[name]}
            onChange={(value) => setValue(name, value)}
          />
        </Field>
      ))}
      {strays.map((name) => (
        <Notice
          key={name}
          tone="warning"
          className="text-xs"
          action={
            <Button size="sm" onClick={() => setValue(name, undefined)}>
              Drop the value
            </Button>
          }
        >
          There is no parameter “{name}”.
        </Notice>
      ))}
      <Checkbox
        checked={use.load === 'on-demand'}
        onChange={(isOnDemand) => onChange({ ...use, load: isOnDemand ? 'on-demand' : undefined })}
        label={
          <>
            Load on demand
            <span className="block text-xs text-muted">The model sees only the summary until it asks for more.</span>
          </>
        }
      />
    </>
  );
}
