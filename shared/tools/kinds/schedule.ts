import { z } from 'zod';
import { scheduleCapSchema } from '../../schedules/schedule.ts';
import { zoneSchema } from '../../schedules/when.ts';
import { type Contract, object, text } from '../contracts.ts';
import { behaviour, toolName } from '../fields.ts';
import type { KindEntry } from './kind.ts';

/** In tokens, which every model can be held to. */
export const FOLLOW_UP_CAP = { tokens: 50_000 };
export const FOLLOW_UP_REPEATS = ['once', 'daily', 'weekdays', 'weekly', 'monthly'] as const;

const schema = behaviour.extend({
  kind: z.literal('schedule'),
  name: toolName.default('schedule_follow_up'),
  /** For a call that names none. Default: UTC. */
  zone: zoneSchema.optional(),
  cap: scheduleCapSchema.optional(),
});

function contractFor({ zone = 'UTC' }: z.infer<typeof schema>): Contract {
  return {
    description: 'Schedules a task for yourself. Tell the user the time that the result gives.',
    input: object(
      {
        task: {
          ...text('What to do then, with every detail: you will not see this conversation.'),
          pattern: '\\S',
          maxLength: 4000,
        },
        // One field and no sample date: small models fill in every field, and copy samples.
        when: text('A length of time from now, such as 3 days. Or a time of day, as HH:MM. Or YYYY-MM-DD HH:MM.'),
        time_zone: text(`Such as Europe/Berlin. Default: ${zone}.`),
        repeat: { type: 'string', enum: [...FOLLOW_UP_REPEATS], description: 'Default: once.' },
      },
      'task',
      'when',
    ),
    effect: 'write',
    phrase: 'Scheduling a follow-up',
  };
}

export const schedule = {
  schema,
  tools: (definition) => [{ name: definition.name, ...contractFor(definition) }],
  data: () => [],
  uses: () => [],
  binds: null,
  isGroup: false,
  reachesOutside: false,
  discoversTools: false,
  authorSetsEffect: false,
  isStandIn: false,
} satisfies KindEntry<typeof schema>;
