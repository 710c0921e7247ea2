import { recent } from '#runtime/base/recent.ts';
import type { JsonObject } from '#shared/json.ts';
import { foldName } from '../cases/column-names.ts';

/** What logs call each thing, as folded names from the surest to the loosest. */
const NAMES = {
  conversation:
    'conversationid threadid sessionid chatid dialogueid dialogid ticketid convid conversation thread session chat ticket 会话id',
  messages: 'messages conversation conversations turns history chat transcript dialogue input prompt',
  role: 'role authorrole authortype sendertype senderrole messagerole speaker sender author from who direction type 角色',
  text: 'content text message body utterance value parts messagetext messagecontent 内容',
  time: 'createdat timestamp sentat datetime created time date 时间',
  order: 'messageindex turnindex sequence seq index position order turn',
  tool: 'toolname tool functionname function name',
  arguments: 'arguments args toolarguments toolargs toolinput parameters input',
  result: 'toolresult tooloutput result response output',
  callId: 'toolcallid tooluseid callid id',
  calls: 'toolcalls functioncall toolcall',
  reply: 'response output reply completion answer assistant botresponse assistantresponse botreply botanswer',
  comment: 'feedbackcomment feedbacktext usercomment comment explanation reason',
  correction: 'correction correctedanswer correctedresponse correctanswer',
};

export type Field = keyof typeof NAMES;

const WANTED = new Map(Object.entries(NAMES).map(([field, names]) => [field, names.split(' ')]));
const folded = recent<string>(10_000);

/** A log has the same few keys in every line. */
export function foldedKey(key: string): string {
  return folded(key, () => foldName(key));
}

/** The key under which a record has this field filled in. */
export function keyFor(field: Field, record: JsonObject, fits = (value: unknown) => value !== ''): string | undefined {
  const wanted = WANTED.get(field) ?? [];
  let best: { key?: string; rank: number } = { rank: wanted.length };
  for (const [key, value] of Object.entries(record)) {
    const rank = wanted.indexOf(foldedKey(key));
    if (rank >= 0 && rank < best.rank && value !== null && value !== undefined && fits(value)) best = { key, rank };
  }
  return best.key;
}

export function fieldIn(field: Field, record: JsonObject, fits?: (value: unknown) => boolean): unknown {
  const key = keyFor(field, record, fits);
  return key === undefined ? undefined : record[key];
}
