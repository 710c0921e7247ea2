import { useQuery } from '@tanstack/react-query';
import type { Cap } from '#shared/jobs/job.ts';
import { rpc } from '../client/api.ts';
import { Field } from '../ui/Field.tsx';
import { NumberInput } from '../ui/Input.tsx';

interface Props {
  cap: Cap | undefined;
  onChange: (cap: Cap) => void;
  /** With both fields empty an action has the user's usual cap, unless it is that one which is being set. */
  emptyMeans?: 'usual' | 'none';
}

export function CapFields({ cap, onChange, emptyMeans = 'usual' }: Props) {
  const { data: overview } = useQuery(rpc.models.overview.queryOptions());
  const isEmpty = cap?.cost === undefined && cap?.tokens === undefined;
  const usual = emptyMeans === 'usual' && isEmpty ? overview?.cap : undefined;
  return (
    <>
      <Field label="Cap in $">
        <NumberInput
          min={0.0001}
          step="any"
          placeholder={String(usual?.cost ?? 'No cap')}
          value={cap?.cost}
          onChange={(cost) => onChange({ ...cap, cost })}
        />
      </Field>
      <Field label="Cap in tokens">
        <NumberInput
          min={1}
          placeholder={String(usual?.tokens ?? 'No cap')}
          value={cap?.tokens}
          onChange={(tokens) => onChange({ ...cap, tokens })}
        />
      </Field>
    </>
  );
}
