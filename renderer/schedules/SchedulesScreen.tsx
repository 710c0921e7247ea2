import { useQuery } from '@tanstack/react-query';
import { CalendarClock, Plus } from 'lucide-react';
import { useState } from 'react';
import type { ScheduleView, TargetKind } from '#shared/schedules/schedule.ts';
import { ownZone } from '#shared/schedules/when.ts';
import { rpc } from '../client/api.ts';
import { navigate, type RouteOf } from '../client/route.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Page, ScreenHeader } from '../ui/Layout.tsx';
import { ErrorNotice, Notice } from '../ui/Notice.tsx';
import { ProblemNote } from '../workspace/ProblemNote.tsx';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { ScheduleCard } from './ScheduleCard.tsx';
import { type EditedSchedule, ScheduleDialog } from './ScheduleDialog.tsx';

const WHILE_OPEN = (
  <>
    Schedules run only while this workspace is open in the app, or <code>serve</code> or <code>host</code> runs in it.
  </>
);

const hasEnded = ({ state, firings: [last] }: ScheduleView) =>
  state === 'over' && (!last || last.status === 'completed' || last.status === 'cancelled');

function blank({ kind, id }: { kind: TargetKind; id: string }): EditedSchedule {
  const cap = { tokens: kind === 'agent' ? 100_000 : 1_000_000 };
  return { schedule: { [kind]: id, when: { repeat: 'daily', time: '09:00', zone: ownZone() }, cap } };
}

export function SchedulesScreen({ route: { create } }: { route: RouteOf<'schedules'> }) {
  const [firstAgent] = useWorkspace().agents;
  const { data: views, error } = useQuery(rpc.schedules.list.queryOptions());
  const [edited, setEdited] = useState<EditedSchedule>();
  const inDialog = edited ?? (create && blank(create));
  const close = () => (edited ? setEdited(undefined) : navigate({ screen: 'schedules' }, { replace: true }));
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setEdited(blank({ kind: 'agent', id: firstAgent?.id ?? '' }))}>
      New schedule
    </Button>
  );
  const [ended = [], current = []] = [true, false].map((side) => views?.filter((view) => hasEnded(view) === side));
  const card = (view: ScheduleView) => {
    const { id, schedule, faults, origin } = view;
    if (!schedule) return faults[0] && <ProblemNote key={id} problem={faults[0]} more={faults.length - 1} />;
    const edit = () => setEdited({ id, schedule, isFollowUp: origin !== null });
    return <ScheduleCard key={id} view={view} schedule={schedule} onEdit={edit} />;
  };
  return (
    <>
      <ScreenHeader title="Schedules" actions={Boolean(views?.length) && add} />
      {views?.length === 0 ? (
        <EmptyState icon={CalendarClock} title="Run an agent, a workflow or an eval later" action={add}>
          {WHILE_OPEN}
        </EmptyState>
      ) : (
        <Page className="gap-3">
          {views && <Notice>{WHILE_OPEN}</Notice>}
          <ErrorNotice error={error} />
          {current.map(card)}
          {ended.length > 0 && <h2 className="mt-3 font-semibold">Ended</h2>}
          {ended.map(card)}
        </Page>
      )}
      {inDialog && <ScheduleDialog {...inDialog} description={WHILE_OPEN} onClose={close} />}
    </>
  );
}
