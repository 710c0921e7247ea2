import { plural } from '../format.ts';
import { isJsonObject } from '../json.ts';
import type { EventOf, RunEvent } from '../runs/events.ts';
import { DRY_RUN_MODEL } from '../workspace/agent.ts';
import { whyStopped } from './stops.ts';

/** Positions count events from 0: `at` is the one that brought the part on, `endedAt` the one that settled it. */
interface Part {
  id: string;
  at: number;
  endedAt: number | null;
}

export interface Step extends Part {
  phrase: string;
  /** Taken by a sub-agent. */
  nested: boolean;
  state: 'working' | 'done' | 'failed' | 'declined' | 'stopped';
}

export interface Question extends Part {
  kind: 'question';
  text: string;
  options: string[];
  /** What is sent for each option, where no other answer is taken. */
  only?: string[];
  /** The item of a workflow's list that it is about. */
  item?: string;
  answer: string | null;
}

export interface Approval extends Part {
  kind: 'approval';
  phrase: string;
  details: { label: string; value: string }[];
  item?: string;
  approved: boolean | null;
  /** Approved, but nothing outside the studio was touched. */
  simulated: boolean;
}

export interface Reply extends Part {
  kind: 'reply';
  text: string;
  /** A workflow's product is a document, and downloads under this name. */
  title?: string;
  /** It broke off, whatever came of the turn afterwards. */
  cutOff?: true;
}

/** One message of the user and all that came of it. */
export interface Turn extends Part {
  request: string;
  attachments: string[];
  steps: Step[];
  parts: (Question | Approval | Reply)[];
  /** Why it ended without an answer. */
  stop: string | null;
}

/** `send_email` and `sendEmail` both read “Send email”. */
export function inWords(name: string): string {
  const words = name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[_.-]+/g, ' ')
    .trim()
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Every argument, because an approval covers them all, as labelled lines and not as JSON. */
export function detailsOf(value: unknown, label = ''): Approval['details'] {
  const isNested = (item: unknown) => typeof item === 'object' && item !== null;
  if (isJsonObject(value)) {
    return Object.entries(value).flatMap(([key, item]) => detailsOf(item, `${label && `${label} › `}${inWords(key)}`));
  }
  if (Array.isArray(value) && value.some(isNested)) {
    return value.flatMap((item, index) => detailsOf(item, `${label} ${index + 1}`));
  }
  return value === undefined || value === null ? [] : [{ label, value: [value].flat().map(String).join(', ') }];
}

function stateOf({ result, guard }: EventOf<'tool-result'>): Step['state'] {
  return guard === 'declined' ? 'declined' : result.status === 'failure' ? 'failed' : 'done';
}

export function end(turn: Turn, at: number): void {
  turn.endedAt = at;
  for (const step of turn.steps) {
    if (step.state === 'working') Object.assign(step, { state: 'stopped', endedAt: at });
  }
  for (const part of turn.parts) part.endedAt ??= at;
}

/** A thread as its audience sees it: no reasoning, no JSON, and nothing that sub-agents say among themselves. */
export function storyOf(events: readonly RunEvent[]): Turn[] {
  const turns: Turn[] = [];
  const calls = new Map<string | null, { step: Step; args: unknown; card?: Question | Approval }>();
  events.forEach((event, at) => {
    const part = { id: event.id, at, endedAt: null };
    const turn = turns.at(-1);
    if (event.type === 'message' && event.role === 'user' && event.parent === null) {
      if (turn?.endedAt === null) end(turn, at);
      const attachments = event.attachments?.map(({ name }) => name) ?? [];
      turns.push({ ...part, request: event.text, attachments, steps: [], parts: [], stop: null });
      return;
    }
    if (!turn) return;
    const call = calls.get(event.parent);
    if (event.type === 'message' && event.parent === null && event.phase !== 'commentary' && event.text.trim()) {
      turn.parts.push({ ...part, endedAt: at, kind: 'reply', text: event.text, ...(event.cutOff && { cutOff: true }) });
    } else if (event.type === 'tool-call') {
      const phrase = event.phrase ?? inWords(event.tool);
      const step: Step = { ...part, phrase, nested: call !== undefined, state: 'working' };
      calls.set(event.id, { step, args: event.arguments });
      turn.steps.push(step);
    } else if (event.type === 'tool-result' && call) {
      Object.assign(call.step, { state: stateOf(event), endedAt: at });
      if (call.card) call.card.endedAt ??= at;
      if (call.card?.kind === 'approval') call.card.simulated = call.card.approved === true && event.mode !== 'live';
    } else if (event.type === 'question' && call) {
      call.card = { ...part, kind: 'question', text: event.text, options: event.options ?? [], answer: null };
      turn.parts.push(call.card);
    } else if (event.type === 'approval' && call) {
      const details = detailsOf(call.args);
      call.card = { ...part, kind: 'approval', phrase: call.step.phrase, details, approved: null, simulated: false };
      turn.parts.push(call.card);
    } else if (event.type === 'answer' && call?.card?.kind === 'question') {
      Object.assign(call.card, { answer: event.text, endedAt: at });
    } else if (event.type === 'decision' && call?.card?.kind === 'approval') {
      Object.assign(call.card, { approved: event.approved, endedAt: at });
    } else if (event.type === 'model-call' && event.parent === null && event.purpose !== 'user') {
      // A stopped run can be resumed.
      Object.assign(turn, { endedAt: null, stop: null });
    } else if (event.type === 'completion' && event.parent === null && event.status !== 'waiting') {
      end(turn, at);
      turn.stop = whyStopped(event);
    }
  });
  return turns;
}

/** What is settled goes above the steps, so that the work in progress, or a card that waits, is always last. */
export function aroundSteps({ parts }: Turn): Record<'before' | 'after', Turn['parts']> {
  const cut = parts.findLastIndex(({ kind, endedAt }) => kind !== 'reply' && endedAt !== null) + 1;
  return { before: parts.slice(0, cut), after: parts.slice(cut) };
}

export function stepsSummary({ steps, stop }: Turn): string {
  // A workflow's one step may hold several, which its card counts.
  if (!stop && steps.length === 1) return 'Finished';
  return `${stop ? 'Stopped after' : 'Finished in'} ${plural(steps.length, 'step')}`;
}

export const CUT_OFF_NOTE = 'Cut off here';

export const STEP_NOTES: Partial<Record<Step['state'], string>> = {
  failed: 'did not work',
  declined: 'declined',
  stopped: 'stopped',
};

export function approvalOutcome({ approved, simulated }: Approval): string {
  if (approved === null) return 'Not decided';
  return !approved ? 'Declined' : simulated ? 'Approved. Simulated, so nothing left the studio.' : 'Approved';
}

/** Whether the stand-in gave any of the answers. */
export function isDryRun(events: readonly RunEvent[]): boolean {
  return events.some((event) => event.type === 'model-call' && event.model === DRY_RUN_MODEL);
}
