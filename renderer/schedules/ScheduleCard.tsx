import { useMutation } from '@tanstack/react-query';
import { Pencil, Play, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { formatCost, plural, shorten } from '#shared/format.ts';
import { inWords } from '#shared/present/story.ts';
import type { Firing, Schedule, ScheduleView } from '#shared/schedules/schedule.ts';
import { describeRepeat, formatInZone } from '#shared/schedules/when.ts';
import { asText } from '#shared/workflows/template.ts';
import { rpc } from '../client/api.ts';
import { navigate } from '../client/route.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { Card } from '../ui/Layout.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Switch } from '../ui/Toggles.tsx';
import { askFirst } from '../workspace/QuestionDialog.tsx';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { runRoute, scheduleTitle, STATUSES, targetName } from './words.ts';

const FIRST_SHOWN = 3;

function describeCap({ cap: { cost, tokens } }: Schedule): string {
  const limits = [cost && formatCost(cost), tokens && plural(tokens, 'token')].filter(Boolean);
  return `At most ${limits.join(' and ')} a run`;
}

function Firings({ schedule, firings }: { schedule: Schedule; firings: Firing[] }) {
  const [showsAll, setShowsAll] = useState(false);
  if (firings.length === 0) return null;
  return (
    <ul aria-label="Runs" className="border-t px-4 py-1.5 text-xs">
      {(showsAll ? firings : firings.slice(0, FIRST_SHOWN)).map(({ due, status, text, run }) => (
        <li key={due} className="flex min-h-8 items-center gap-3 py-1">
          <span className="w-20 shrink-0">
            <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>
          </span>
          <span className="w-38 shrink-0 text-muted tabular-nums">{formatInZone(due, schedule.when.zone)}</span>
          <span className={run ? 'line-clamp-2 min-w-0 flex-1' : 'min-w-0 flex-1'}>{text}</span>
          {run && (
            <Button size="sm" variant="ghost" onClick={() => navigate(runRoute(schedule, run))}>
              Open
            </Button>
          )}
        </li>
      ))}
      {!showsAll && firings.length > FIRST_SHOWN && (
        <li>
          <Button size="sm" variant="ghost" className="-ml-2" onClick={() => setShowsAll(true)}>
            Earlier runs
          </Button>
        </li>
      )}
    </ul>
  );
}

interface ScheduleCardProps {
  view: ScheduleView;
  schedule: Schedule;
  onEdit: () => void;
}

export function ScheduleCard({
  view: { id, origin, state, next, firings, problem },
  schedule,
  onEdit,
}: ScheduleCardProps) {
  const workspace = useWorkspace();
  const toggle = useMutation(rpc.schedules.switch.mutationOptions());
  const runNow = useMutation(rpc.schedules.runNow.mutationOptions());
  const remove = useMutation(rpc.schedules.remove.mutationOptions());
  const title = scheduleTitle(workspace, schedule);
  const { when, message, context = {}, inputs = {} } = schedule;
  const confirmRemoval = async () => {
    const description = 'Its list of runs goes too. Their threads and results stay.';
    if (await askFirst({ title: `Delete “${title}”?`, description, items: [], answers: ['Delete'] }))
      remove.mutate({ id });
  };
  const facts = [
    ...(schedule.name ? [scheduleTitle(workspace, { ...schedule, name: undefined, message: undefined })] : []),
    describeRepeat(when),
    when.zone.replaceAll('_', ' '),
    describeCap(schedule),
    ...Object.entries({ ...inputs, ...context }).map(
      ([name, value]) => `${inWords(name)}: ${shorten([value].flat().map(asText).join(', '), 60)}`,
    ),
  ];
  return (
    <Card role="group" aria-label={title}>
      <div className="flex items-start gap-3 p-4">
        <Switch
          hideLabel
          label={`Run ${title}`}
          className="mt-0.5"
          checked={state === 'on'}
          disabled={state === 'over'}
          onChange={(isOn) => toggle.mutate({ id, shown: schedule, isOn })}
        />
        <div className="flex min-w-0 flex-1 flex-col gap-1">
          <div className="flex items-center gap-2">
            <h2 className="truncate font-medium">
              {message && !schedule.name ? targetName(workspace, schedule) : title}
            </h2>
            {origin && <Badge>Follow-up</Badge>}
            {schedule.live && <Badge tone="warning">Live effects</Badge>}
          </div>
          {message && <p className="max-h-32 overflow-y-auto break-words whitespace-pre-wrap">{message}</p>}
          <p className="text-xs break-words text-muted">
            {facts.map((fact) => fact.replaceAll(' ', '\u00a0')).join(' · ')}
          </p>
          {(state !== 'over' || firings.length === 0) && (
            <p className="text-xs text-muted">
              {next
                ? `Next: ${formatInZone(next, when.zone)}`
                : state === 'over'
                  ? 'Its time has passed.'
                  : 'Off in this copy of the workspace.'}
            </p>
          )}
        </div>
        <div className="flex shrink-0 gap-1">
          <Button
            size="sm"
            icon={Play}
            busy={runNow.isPending || firings.some(({ status }) => status === 'running')}
            onClick={() => runNow.mutate({ id, shown: schedule })}
          >
            Run now
          </Button>
          <IconButton size="sm" icon={Pencil} label="Edit the schedule" onClick={onEdit} />
          <IconButton size="sm" icon={Trash2} label="Delete the schedule" onClick={() => void confirmRemoval()} />
        </div>
      </div>
      {(problem || state === 'changed') && (
        <Notice tone="warning" className="mx-4 mb-4">
          {problem ?? 'Its file has changed since you last switched it. It does not run until you switch it on.'}
        </Notice>
      )}
      <Firings schedule={schedule} firings={firings} />
    </Card>
  );
}
