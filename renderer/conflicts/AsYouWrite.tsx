import { useMutation, useQuery } from '@tanstack/react-query';
import { PenLine, TriangleAlert } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { AsYouWriteState } from '#shared/conflicts/as-you-write.ts';
import { formatCost, plural } from '#shared/format.ts';
import type { Cap } from '#shared/jobs/job.ts';
import { DEFAULT_MODEL } from '#shared/workspace/agent.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { rpc } from '../client/api.ts';
import { useCommands } from '../client/commands.ts';
import { CapFields } from '../jobs/CapFields.tsx';
import { ModelPicker } from '../models/ModelPicker.tsx';
import { Button } from '../ui/Button.tsx';
import { cn } from '../ui/cn.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Field } from '../ui/Field.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Spinner } from '../ui/Progress.tsx';
import { Switch } from '../ui/Toggles.tsx';
import { useSettled } from '../ui/useSettled.ts';

const TITLE = 'Check with my model as I write';
const PAUSE_MS = 2000;
const FIRST_CAP: Cap = { tokens: 200_000 };

function SettingDialog({ state, error, onClose }: { state: AsYouWriteState; error: unknown; onClose: () => void }) {
  const { setting, spentToday } = state;
  const [isOn, setOn] = useState(setting !== null);
  const [model, setModel] = useState(setting?.model ?? DEFAULT_MODEL);
  const [cap, setCap] = useState(setting?.cap ?? FIRST_CAP);
  const save = useMutation(
    rpc.conflicts.setAsYouWrite.mutationOptions({ onSuccess: onClose, meta: { inlineError: true } }),
  );
  const hasCap = (cap.cost ?? cap.tokens) !== undefined;
  const spent = `${plural(spentToday.tokens, 'token')}${spentToday.cost > 0 ? `, ${formatCost(spentToday.cost)}` : ''}`;
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={TITLE}
      description="When you pause, your model is sent each sentence that you changed with the few nearest to it in meaning, and the pairs that the offline check is unsure of."
      onSubmit={() => save.mutate(isOn ? { model, cap } : null)}
      footer={
        <Button type="submit" variant="primary" disabled={isOn && !hasCap} busy={save.isPending}>
          Save
        </Button>
      }
    >
      <Switch label="On, in all my workspaces" checked={isOn} onChange={setOn} />
      {isOn && (
        <>
          <div className="grid grid-cols-[2fr_1fr_1fr] gap-3">
            <Field label="Model">
              <ModelPicker value={model} onChange={setModel} />
            </Field>
            <CapFields cap={cap} onChange={setCap} emptyMeans="none" />
          </div>
          <p className="text-xs text-muted">
            {hasCap ? 'The cap is for one day.' : 'Set at least one cap for the day.'} Spent today: {spent}.
          </p>
        </>
      )}
      <ErrorNotice error={save.error ?? (isOn ? error : null)} />
    </Dialog>
  );
}

/** The setting, and while it is on, the sending of each edit after a pause. */
export function AsYouWrite({ target, text }: { target: ObjectRef; text: string }) {
  const [open, setOpen] = useState(false);
  const { data: state, error: unreadable } = useQuery(rpc.conflicts.asYouWrite.queryOptions());
  const review = useMutation(rpc.conflicts.reviewEdit.mutationOptions({ meta: { inlineError: true } }));
  const isOn = !!state?.setting;
  const paused = useSettled(text, PAUSE_MS);
  const reviewed = useRef(text);
  const send = useEffectEvent((now: string) => {
    if (!isOn) reviewed.current = now;
    else if (now !== reviewed.current)
      review.mutate({ target, text: now, before: reviewed.current }, { onSuccess: () => (reviewed.current = now) });
  });
  useEffect(() => send(paused), [paused, state?.setting]);
  useCommands([{ id: 'as-you-write', title: `${TITLE}…`, group: 'Editor', icon: PenLine, run: () => setOpen(true) }]);

  const error = unreadable ?? (isOn ? review.error : null);
  const status = error ? 'stopped' : isOn ? 'on' : 'off';
  return (
    <>
      <Button
        size="sm"
        variant="ghost"
        aria-label={`${TITLE}: ${status}`}
        title={error?.message ?? `${TITLE}: ${status}`}
        className={cn(error ? 'text-danger' : isOn && 'text-accent')}
        onClick={() => setOpen(true)}
      >
        {review.isPending ? <Spinner /> : error ? <TriangleAlert /> : <PenLine />}
        <span className="@max-xl:hidden">As I write: {status}</span>
      </Button>
      {open && state && <SettingDialog state={state} error={error} onClose={() => setOpen(false)} />}
    </>
  );
}
