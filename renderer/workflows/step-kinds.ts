import {
  type LucideIcon,
  Bot,
  Wrench,
  Split as SplitIcon,
  Repeat,
  ListChecks,
  Hourglass,
  MessageCircleQuestionMark,
  ShieldQuestionMark,
} from 'lucide-react';
import type { ConfigSource } from '#shared/config/resolve.ts';
import type { Step, StepKind, StepsByKind } from '#shared/workflows/steps.ts';
import { conditionInWords } from '#shared/workflows/conditions.ts';
import { asText } from '#shared/workflows/template.ts';

interface StepLook<K extends StepKind> {
  label: string;
  hint: string;
  icon: LucideIcon;
  /** What a new one's name starts with. */
  stem: string;
  blank: Omit<StepsByKind[K], 'id'>;
}

export const STEP_LOOKS: { [K in StepKind]: StepLook<K> } = {
  ask: {
    label: 'Ask the user',
    hint: 'Waits for an answer',
    icon: MessageCircleQuestionMark,
    stem: 'answer',
    blank: { ask: '' },
  },
  agent: {
    label: 'Run an agent',
    hint: 'It is free within the step',
    icon: Bot,
    stem: 'work',
    blank: { agent: '', message: '' },
  },
  tool: { label: 'Call a tool', hint: 'With no model in between', icon: Wrench, stem: 'call', blank: { tool: '' } },
  approve: {
    label: 'Wait for approval',
    hint: 'Goes on only after a yes',
    icon: ShieldQuestionMark,
    stem: 'approval',
    blank: { approve: '' },
  },
  if: {
    label: 'Branch',
    hint: 'Takes one of two ways, by a value',
    icon: SplitIcon,
    stem: 'branch',
    blank: { if: { value: '' }, then: [] },
  },
  repeat: {
    label: 'Repeat',
    hint: 'Until a check holds',
    icon: Repeat,
    stem: 'rounds',
    blank: { repeat: [], until: { value: '' } },
  },
  for_each: {
    label: 'For each item',
    hint: 'Several at once',
    icon: ListChecks,
    stem: 'rows',
    blank: { for_each: '', steps: [] },
  },
  wait: {
    label: 'Wait',
    hint: 'For a time or an outside event',
    icon: Hourglass,
    stem: 'pause',
    blank: { wait: { for: '1 hour' } },
  },
};

/** One line on what a step does. */
export function stepSummary(step: Step, { agents }: ConfigSource): string {
  if ('ask' in step) return step.ask;
  if ('agent' in step) return agents.find(({ id }) => id === step.agent)?.name ?? step.agent;
  if ('tool' in step) return step.tool;
  if ('approve' in step) return step.approve;
  if ('if' in step) return `if ${conditionInWords(step.if)}`;
  if ('repeat' in step) return `until ${conditionInWords(step.until)}`;
  if ('for_each' in step) return [step.for_each].flat().map(asText).join(', ');
  const { event, until, for: length = '' } = step.wait;
  const time = until ? `until ${until}` : String(length);
  return event ? `for “${event}”${time && `, at most ${time}`}` : time;
}
