import { canonicalJson } from '#shared/json.ts';
import { type EventOf, eventsOf } from '#shared/runs/events.ts';
import { failure, success } from '#shared/runs/result.ts';
import { DOUBT_CHOICES } from '#shared/workflows/waits.ts';
import type { BoundTool } from '../harness/variant.ts';
import type { ToolOutcome } from '../tools/tool.ts';
import { eventNumber, type Journal } from './journal.ts';
import { type Run, WAITING } from './run.ts';

type Call = EventOf<'tool-call'>;

export function isTracked({ isDurable, mode }: Run, { effect, work }: BoundTool): boolean {
  return Boolean(isDurable) && mode === 'live' && effect === 'external' && work.kind === 'tool';
}

/** The last time that this very call was sent, unless it is known to have worked. A failure may be a lost reply. */
function doubtfulAttempt(journal: Journal, call: Call): { number: number; error?: string } | undefined {
  const identity = ({ bundle, tool, arguments: args }: Call) => canonicalJson([bundle, tool, args]);
  const sent = eventsOf(journal.children(call.parent), 'tool-call').findLast(
    (other) => journal.child(other.id, 'effect') && identity(other) === identity(call),
  );
  const effect = sent && journal.child(sent.id, 'effect');
  if (!effect) return undefined;
  const result = journal.child(sent.id, 'tool-result')?.result;
  const isInDoubt = result ? result.status === 'failure' : sent.id === call.id;
  return isInDoubt ? { number: eventNumber(effect), error: result?.error } : undefined;
}

/** Holds an outside call that may have happened already until a person decides. Undefined lets it go on. */
export function settleDoubt(journal: Journal, call: Call): ToolOutcome | typeof WAITING | undefined {
  const attempt = doubtfulAttempt(journal, call);
  if (!attempt) return undefined;
  const question = journal.child(call.id, 'question');
  if (!question || eventNumber(question) < attempt.number) {
    const cause = attempt.error
      ? `It was sent and then failed: ${attempt.error}`
      : 'The run was cut off while it was being sent.';
    const text = `Did “${call.tool}” take effect? ${cause}`;
    journal.append(call.id, { type: 'question', text, options: [...DOUBT_CHOICES], doubt: true });
    return WAITING;
  }
  const answer = journal.child(call.id, 'answer');
  if (answer?.question !== question.id) return WAITING;
  if (answer.text === 'happened')
    return {
      mode: 'live',
      result: success(null, { summary: 'The user confirmed that it took effect. Its reply was lost.' }),
    };
  if (answer.text !== 'repeat') {
    const result = failure('Nobody knows whether the call took effect, and the user chose not to repeat it.');
    return { mode: 'simulated', guard: 'declined', result };
  }
  if (!journal.child(call.id, 'decision')) {
    const approval = journal.append(call.id, { type: 'approval' }).id;
    journal.append(call.id, { type: 'decision', approval, approved: true, by: 'user' });
  }
  return undefined;
}
