import { useQuery } from '@tanstack/react-query';
import { CalendarClock, Plus } from 'lucide-react';
import { useState } from 'react';
import type { TargetKind } from '#shared/schedules/schedule.ts';
import { ownZone } from '#shared/schedules/when.ts';
import { rpc } from '../client/api.ts';
import { navigate, type RouteOf } from '../client/route.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Page, ScreenHeader } from '../ui/Layout.tsx';
import { ErrorNotice, Notice } from '../ui/Notice.tsx';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { ScheduleCard } from './ScheduleCard.tsx';
import { type EditedSchedule, ScheduleDialog } from './ScheduleDialog.tsx';

const WHILE_OPEN =
  'Schedules run only while this workspace is open in the app, or while “bundle-studio serve” or “host” runs in it. A time that passes otherwise shows as missed.';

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
  return (
    <>
      <ScreenHeader title="Schedules" actions={views?.length !== 0 && add} />
      {views?.length === 0 ? (
        <EmptyState icon={CalendarClock} title="Run an agent, a workflow or an eval later" action={add}>
          {WHILE_OPEN}
        </EmptyState>
      ) : (
        <Page className="gap-3">
          <Notice>{WHILE_OPEN}</Notice>
          <ErrorNotice error={error} />
          {views?.map((view) => {
            const { id, schedule, problem, origin } = view;
            return schedule ? (
              <ScheduleCard
                key={id}
                view={view}
                schedule={schedule}
                onEdit={() => setEdited({ id, schedule, isFollowUp: origin !== null })}
              />
            ) : (
              <Notice key={id} tone="danger">
                {problem}
              </Notice>
            );
          })}
        </Page>
      )}
      {inDialog && <ScheduleDialog {...inDialog} onClose={close} />}
    </>
  );
}
