import { useMutation } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { Need } from '#shared/exchange/sourcing.ts';
import { rpc } from '../../client/api.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';

export function RemoveNeed({ need: { job, name } }: { need: Need }) {
  const [isAsking, setAsking] = useState(false);
  const remove = useMutation(rpc.exchange.sourcing.remove.mutationOptions());
  return (
    <>
      <IconButton label={`Remove ${name}`} icon={Trash2} onClick={() => setAsking(true)} />
      <Dialog
        open={isAsking}
        onOpenChange={setAsking}
        size="sm"
        title={`Remove ${name} from the board?`}
        description="What was reviewed and tested is lost. An accepted source stays in its bundle."
        footer={
          <>
            <Button onClick={() => setAsking(false)}>Keep</Button>
            <Button variant="danger" busy={remove.isPending} onClick={() => remove.mutate({ need: job.id })}>
              Remove
            </Button>
          </>
        }
      />
    </>
  );
}
