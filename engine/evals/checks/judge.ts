import { hashOf } from '#runtime/base/hash.ts';
import type { JudgeQuestion } from '#shared/checks/kind.ts';
import type { JudgeVerdict } from '#shared/evals/trial.ts';
import type { RunEvent } from '#shared/runs/events.ts';

export interface Judgement {
  /** Null when no reply held a verdict, or the judge could not be reached. */
  verdict: JudgeVerdict | null;
  reason: string;
}

const MOST_RESULT_CHARACTERS = 4000;

export interface JudgeRequest {
  rubric: string;
  conversation: object[];
  isOfAnswer?: boolean;
}

function stepOf(event: RunEvent, showsTools: boolean): object | null {
  if (!showsTools && (event.type === 'tool-call' || event.type === 'tool-result')) return null;
  switch (event.type) {
    case 'question':
      return showsTools ? null : { assistant: event.text };
    case 'answer':
      return showsTools ? null : { user: event.text };
    case 'message':
      return event.cutOff || event.parent !== null ? null : { [event.role]: event.text };
    case 'tool-call':
      return { toolCall: event.tool, arguments: event.arguments };
    case 'tool-result': {
      const text = JSON.stringify(event.result);
      const cut = `${text.slice(0, MOST_RESULT_CHARACTERS).toWellFormed()}… (cut)`;
      return { toolResult: text.length > MOST_RESULT_CHARACTERS ? cut : event.result };
    }
    default:
      return null;
  }
}

/** What the judge reads. It does not say which variant ran, and it is the same for the same conversation. */
export function judgeRequest(
  { rubric, showsTools, isOfAnswer }: JudgeQuestion,
  events: readonly RunEvent[],
): JudgeRequest {
  // A question that a workflow's step asks is in no tool call.
  const steps = new Set(events.flatMap(({ type, id }): (string | null)[] => (type === 'step' ? [id] : [])));
  const isAsked = ({ type, parent }: RunEvent) => steps.has(parent) && (type === 'question' || type === 'answer');
  const conversation = events.flatMap((event) => stepOf(event, showsTools && !isAsked(event)) ?? []);
  return { rubric, conversation, isOfAnswer };
}

/** People's decisions are stored under it, so it must stay the same however the judge is asked. */
export function reviewKey({ rubric, conversation }: JudgeRequest): string {
  return hashOf(JSON.stringify({ rubric, conversation }, null, 1));
}

/** As small models answer: “PASS”, “Verdict: fail. It hedges.” A word that goes on into a sentence states nothing. */
const OPENING_VERDICT = /^[\s*]*(?:verdict[\s*]*:[\s*]*)?(pass|fail|unsure)\** ?(?:[.:!\n—]|- |\s*$)/i;

/** The one rule: the reply states pass, fail or unsure, in a `verdict` field or as its opening, and no other of them. */
export function readJudgement(text: string): Judgement {
  const opening = OPENING_VERDICT.exec(text);
  const stated = [...text.matchAll(/(?<!\\)"verdict"\s*:\s*"([^"]*)"(\s*\|)?/gi)];
  const verdicts = new Set(stated.map(([, word = '', isTemplate]) => (isTemplate ? '' : word.trim().toLowerCase())));
  if (opening?.[1]) verdicts.add(opening[1].toLowerCase());
  const verdict = (['pass', 'fail', 'unsure'] as const).find((word) => verdicts.size === 1 && verdicts.has(word));
  if (!verdict) return { verdict: null, reason: `The judge gave no verdict. It replied: ${text.slice(0, 300)}` };
  if (opening && stated.length === 0) return { verdict, reason: text.slice(opening[0].length).trim() };
  const reason = /"reason"\s*:\s*"((?:[^"\\]|\\.)*)"/i.exec(text)?.[1] ?? '';
  return { verdict, reason: reason.replace(/\\u([\da-f]{4})|\\(.)/gi, unescape) };
}

function unescape(_whole: string, code?: string, letter = ''): string {
  if (code) return String.fromCharCode(parseInt(code, 16));
  return /[nrt]/.test(letter) ? ' ' : letter;
}
