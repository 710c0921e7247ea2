import { useMutation, useQuery } from '@tanstack/react-query';
import { CalendarClock } from 'lucide-react';
import { formatInZone } from '#shared/schedules/when.ts';
import { rpc } from '../client/api.ts';
import { navigate, useRoute } from '../client/route.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { runRoute, scheduleTitle, STATUSES } from './words.ts';

/** What happened while nobody was looking stays here until somebody has. */
export function ScheduleBanner() {
  const workspace = useWorkspace();
  const { screen } = useRoute();
  const { data: [first, ...others] = [] } = useQuery(rpc.schedules.alerts.queryOptions());
  const dismiss = useMutation(rpc.schedules.dismissAlerts.mutationOptions());
  if (!first) return null;
  const { schedule, status, text, run, due } = first;
  const { label, tone } = STATUSES[status];
  // A drift's own sentence says so.
  const lead =
    status === 'drifted'
      ? ''
      : status === 'missed'
        ? `${label} on ${formatInZone(due, schedule.when.zone)}. `
        : `${label}. `;
  const isSingleRun = run && others.length === 0;
  const show = () => {
    navigate(isSingleRun ? runRoute(schedule, run) : { screen: 'schedules' });
    dismiss.mutate(undefined);
  };
  const actions = (
    <div className="flex shrink-0 gap-1">
      {(isSingleRun || screen !== 'schedules') && (
        <Button size="sm" onClick={show}>
          {others.length > 0 ? `Show all ${others.length + 1}` : 'Show'}
        </Button>
      )}
      <Button size="sm" variant="ghost" onClick={() => dismiss.mutate(undefined)}>
        Dismiss
      </Button>
    </div>
  );
  return (
    <Notice tone={tone} icon={CalendarClock} className="rounded-none border-b" action={actions}>
      <span className="line-clamp-2">
        <span className="font-medium">{scheduleTitle(workspace, schedule)}</span> · {lead}
        {text}
      </span>
    </Notice>
  );
}
