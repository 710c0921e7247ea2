import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { Cap } from '#shared/jobs/job.ts';
import { rpc } from '../client/api.ts';
import { CapFields } from '../jobs/CapFields.tsx';
import { Card, Section } from '../ui/Layout.tsx';

export function UsualCap({ saved }: { saved: Cap | undefined }) {
  const [cap, setCap] = useState(saved ?? {});
  const save = useMutation(rpc.models.setCap.mutationOptions());
  const change = (next: Cap) => {
    setCap(next);
    save.mutate({ cap: next });
  };
  return (
    <Section
      title="Spending cap"
      hint="For each eval, search, suggestion or message that has no cap of its own. A model with no known price needs a cap in tokens."
    >
      <Card className="grid grid-cols-2 gap-4 p-4">
        <CapFields cap={cap} onChange={change} emptyMeans="none" />
      </Card>
    </Section>
  );
}
