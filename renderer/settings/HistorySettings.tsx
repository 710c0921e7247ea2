import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { formatBytes } from '#shared/format.ts';
import { describeContents, describePruning, PRUNING_KEEPS } from '#shared/history-size.ts';
import { rpc } from '../client/api.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Field } from '../ui/Field.tsx';
import { Card, Section } from '../ui/Layout.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Select } from '../ui/Select.tsx';
import { toast } from '../ui/toast.ts';

const AGES = [
  { value: '90', label: 'Older than 90 days' },
  { value: '30', label: 'Older than 30 days' },
  { value: '7', label: 'Older than 7 days' },
  { value: '0', label: 'Of any age' },
];

function PruneDialog({ onClose }: { onClose: () => void }) {
  const [days, setDays] = useState('30');
  const prune = useMutation(
    rpc.app.pruneHistory.mutationOptions({
      meta: { inlineError: true },
      onSuccess: ({ before, after }) => {
        toast.success(describePruning(before, after));
        onClose();
      },
    }),
  );
  return (
    <Dialog
      open
      size="sm"
      title="Prune the history"
      description="This cannot be undone. The workspace’s own files are not touched."
      onOpenChange={onClose}
      onSubmit={() => prune.mutate({ days: Number(days) })}
      footer={
        <Button type="submit" variant="danger" busy={prune.isPending}>
          Prune
        </Button>
      }
    >
      <Field label="Delete threads, runs and revisions" hint={`Always kept: ${PRUNING_KEEPS}.`}>
        <Select value={days} options={AGES} onChange={setDays} />
      </Field>
      <ErrorNotice error={prune.error} />
    </Dialog>
  );
}

export function HistorySettings() {
  const { data: size, error } = useQuery(rpc.app.historySize.queryOptions({ gcTime: 0 }));
  const [isPruning, setPruning] = useState(false);
  return (
    <Section title="History" hint="Kept on this computer, in the workspace’s .studio folder, which git ignores.">
      <ErrorNotice error={error} />
      {size && (
        <Card className="flex items-center gap-4 p-4">
          <div className="min-w-0 flex-1">
            <p className="text-base font-semibold tabular-nums">{formatBytes(size.bytes)}</p>
            <p className="text-muted">{describeContents(size)}</p>
          </div>
          <Button disabled={size.bytes === 0} onClick={() => setPruning(true)}>
            Prune…
          </Button>
        </Card>
      )}
      {isPruning && <PruneDialog onClose={() => setPruning(false)} />}
    </Section>
  );
}
