import { type ComponentProps, useState } from 'react';
import { useMutation } from '@tanstack/react-query';
import { rpc } from '../client/api.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';

/** A run may hold days of work and cannot be taken up again, so this button asks first. */
export function CancelRun({ id, ...button }: ComponentProps<typeof Button> & { id: string }) {
  const [isAsking, setAsking] = useState(false);
  const cancel = useMutation(rpc.jobs.cancel.mutationOptions({ onSettled: () => setAsking(false) }));
  const footer = (
    <>
      <Button onClick={() => setAsking(false)}>Keep it</Button>
      <Button variant="danger" busy={cancel.isPending} onClick={() => cancel.mutate({ id })}>
        Cancel the run
      </Button>
    </>
  );
  return (
    <>
      <Button {...button} onClick={() => setAsking(true)} />
      <Dialog
        size="sm"
        open={isAsking}
        onOpenChange={setAsking}
        title="Cancel this run?"
        description="It cannot be resumed, and what it has done outside stays done."
        footer={footer}
      />
    </>
  );
}
