import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import {
  dayName,
  formatInZone,
  HOUR_STEPS,
  LAST_FIXED_DAY,
  MINUTE_STEPS,
  wallTime,
  WEEKDAYS,
  type When,
  whenSchema,
} from '#shared/schedules/when.ts';
import { rpc } from '../client/api.ts';
import { Button } from '../ui/Button.tsx';
import { Field } from '../ui/Field.tsx';
import { Input } from '../ui/Input.tsx';
import { Select } from '../ui/Select.tsx';
import { ZoneSelect } from './ZoneSelect.tsx';

const DAY_MS = 86_400_000;

const REPEATS = [
  { value: 'once', label: 'Once' },
  { value: 'minutes', label: 'Every few minutes' },
  { value: 'hours', label: 'Every few hours' },
  { value: 'daily', label: 'Every day' },
  { value: 'weekly', label: 'Every week' },
  { value: 'monthly', label: 'Every month' },
] as const;

const DAYS_OF_MONTH = [
  ...Array.from({ length: LAST_FIXED_DAY }, (_, at) => ({ value: String(at + 1), label: `Day ${at + 1}` })),
  { value: 'last', label: 'The last day' },
];

function withRepeat(when: When, repeat: When['repeat']): When {
  const { zone } = when;
  const time = 'time' in when ? when.time : '09:00';
  const usual: Record<When['repeat'], When> = {
    once: { repeat: 'once', at: `${wallTime(Date.now() + DAY_MS, zone).slice(0, 10)}T${time}`, zone },
    minutes: { repeat: 'minutes', every: 30, zone },
    hours: { repeat: 'hours', every: 1, zone },
    daily: { repeat: 'daily', time, zone },
    weekly: { repeat: 'weekly', days: WEEKDAYS.slice(0, 5), time, zone },
    monthly: { repeat: 'monthly', day: 1, time, zone },
  };
  return usual[repeat];
}

function Preview({ when }: { when: When }) {
  const { data: valid, error } = whenSchema.safeParse(when);
  const { data: times } = useQuery(
    rpc.schedules.preview.queryOptions({ input: valid ?? skipToken, placeholderData: keepPreviousData, staleTime: 0 }),
  );
  const fault = error ? `${error.issues[0]?.message}.` : times?.length === 0 && 'That time has passed.';
  return (
    <p
      role="status"
      className={fault ? 'min-h-4 text-xs text-danger' : 'min-h-4 text-xs whitespace-pre-line text-muted'}
    >
      {fault || (times && `Next: ${times.map((time) => formatInZone(time, when.zone)).join('\nThen: ')}`)}
    </p>
  );
}

export function WhenFields({ when, onChange }: { when: When; onChange: (when: When) => void }) {
  // The schema judges the result, and the preview shows what it says.
  const set = (change: object) => onChange({ ...when, ...change });
  return (
    <div className="flex flex-col gap-3">
      <div className="grid grid-cols-2 gap-3">
        <Field label="Repeat">
          <Select value={when.repeat} options={REPEATS} onChange={(repeat) => onChange(withRepeat(when, repeat))} />
        </Field>
        {when.repeat === 'once' && (
          <Field label="Date and time" className="col-span-2">
            <Input
              type="datetime-local"
              value={
                /(Z|[+-]\d\d:\d\d)$/.test(when.at) ? wallTime(Date.parse(when.at), when.zone) : when.at.slice(0, 16)
              }
              onChange={({ target }) => set({ at: target.value })}
            />
          </Field>
        )}
        {'every' in when && (
          <Field label={when.repeat === 'minutes' ? 'Minutes between runs' : 'Hours between runs'}>
            <Select
              value={String(when.every)}
              options={(when.repeat === 'minutes' ? MINUTE_STEPS : HOUR_STEPS)
                .map(String)
                .map((value) => ({ value, label: value }))}
              onChange={(every) => set({ every: Number(every) })}
            />
          </Field>
        )}
        {'time' in when && (
          <Field label="Time">
            <Input type="time" value={when.time} onChange={({ target }) => set({ time: target.value })} />
          </Field>
        )}
        {when.repeat === 'monthly' && (
          <Field label="Day">
            <Select
              value={String(when.day)}
              options={DAYS_OF_MONTH}
              onChange={(day) => set({ day: Number(day) || day })}
            />
          </Field>
        )}
        {when.repeat === 'weekly' && (
          <div role="group" aria-label="Days" className="col-span-2 flex items-end gap-0.5">
            {WEEKDAYS.map((day) => (
              <Button
                key={day}
                variant="ghost"
                className="flex-1 px-0"
                aria-label={dayName(day)}
                aria-pressed={when.days.includes(day)}
                onClick={() => set({ days: WEEKDAYS.filter((each) => when.days.includes(each) !== (each === day)) })}
              >
                {dayName(day).slice(0, 2)}
              </Button>
            ))}
          </div>
        )}
        <Field label="Time zone" className="col-span-2">
          <ZoneSelect value={when.zone} onChange={(zone) => set({ zone })} />
        </Field>
      </div>
      <Preview when={when} />
    </div>
  );
}
