import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { type Schedule, scheduleSchema } from '#shared/schedules/schedule.ts';
import { api } from '../client/api.ts';
import { CapFields } from '../jobs/CapFields.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Field } from '../ui/Field.tsx';
import { Input } from '../ui/Input.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { TargetFields } from './TargetFields.tsx';
import { WhenFields } from './WhenFields.tsx';

export interface EditedSchedule {
  /** Absent for a new one. */
  id?: string;
  schedule: Schedule;
  isFollowUp?: boolean;
}

export function ScheduleDialog({
  id,
  schedule: shown,
  isFollowUp = false,
  description,
  onClose,
}: EditedSchedule & { description: ReactNode; onClose: () => void }) {
  const [schedule, setSchedule] = useState(shown);
  const save = useMutation({
    async mutationFn() {
      const { data, error } = scheduleSchema.safeParse(schedule);
      if (!data) throw new Error(`${error.issues[0]?.message}.`);
      return api.schedules.save({ schedule: data, old: id === undefined ? undefined : { id, shown } });
    },
    onSuccess: onClose,
    meta: { inlineError: true },
  });
  const set = (change: Partial<Schedule>) => setSchedule({ ...schedule, ...change });
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={id ? 'Edit the schedule' : 'New schedule'}
      description={description}
      size="lg"
      onSubmit={() => save.mutate()}
      footer={
        <>
          <div className="min-w-0 flex-1">
            <ErrorNotice error={save.error} />
          </div>
          <Button type="submit" variant="primary" busy={save.isPending}>
            {id ? 'Save' : 'Save and switch on'}
          </Button>
        </>
      }
    >
      <div className="grid gap-6 sm:grid-cols-2">
        <div className="flex min-w-0 flex-col gap-4">
          <TargetFields schedule={schedule} isFixed={isFollowUp} onChange={setSchedule} />
        </div>
        <div className="flex min-w-0 flex-col gap-4 sm:border-l sm:pl-6">
          <WhenFields when={schedule.when} onChange={(when) => set({ when })} />
          <div className="grid grid-cols-2 gap-3">
            <CapFields cap={schedule.cap} emptyMeans="none" onChange={(cap) => set({ cap })} />
            <p className="col-span-2 -mt-1.5 text-xs text-faint">For each run. Fill in at least one.</p>
          </div>
          <Field label="Name">
            <Input
              placeholder="Optional"
              value={schedule.name ?? ''}
              onChange={({ target }) => set({ name: target.value || undefined })}
            />
          </Field>
        </div>
      </div>
    </Dialog>
  );
}
