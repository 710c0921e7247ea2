import { type JsonObject, objectIn } from '#shared/json.ts';
import { roleOf } from '../cases/column-names.ts';
import { asList, isRecord } from '../cases/values.ts';
import { asText } from '../structured.ts';
import { type Conversation, conversationFrom, roleIn } from './conversation.ts';
import { feedbackIn, isVoteKey } from './feedback.ts';
import { fieldIn, foldedKey, keyFor } from './fields.ts';

/** A line, a row or an item of the file. */
export interface Entry {
  row: number;
  item: unknown;
}

const isMessageList = (value: unknown): value is unknown[] => Array.isArray(value) && value.some(roleIn);
const isScalar = (value: unknown) => value !== '' && !Array.isArray(value) && !isRecord(value);

/** A reply that is logged beside its request: a text, a message, or a whole response of an API. */
function replyMessages(reply: unknown): unknown[] {
  if (typeof reply === 'string') return [{ role: 'assistant', content: reply }];
  const { choices, output, message } = objectIn(reply);
  return asList(objectIn(asList(choices)[0]).message ?? output ?? message ?? reply);
}

function messagesIn(item: unknown): unknown[] {
  if (!isRecord(item)) return isMessageList(item) ? item : [];
  const request = [item, item.request, item.body, item.input, item.inputs].filter(isRecord);
  const sent = request.map((each) => fieldIn('messages', each, isMessageList)).find(Array.isArray);
  return sent ? [...asList(sent), ...replyMessages(fieldIn('reply', item))] : [];
}

const OPENS_LIKE_EXPECTED = /^(?:ideal|expect(?:ed|ation)?|reference|gold(?:en)?|ground(?:truth)?|target)/;
const WHAT_IS_EXPECTED =
  /^(?:answer|output|response|result|reply|text|completion|solution|behaviou?r|tool|(?:tool)?call)?s?\d*$/;
const TICKET_NUMBER = /^(?=.*\d)[\w#/-]{6,}$/;

/** A file that says what is expected is one of cases, though its inputs may be conversations. */
function statesExpectation(item: unknown): boolean {
  const fields = Object.entries(objectIn(item));
  const isRated = fields.some(([key]) => isVoteKey(key));
  return fields.some(([key, value]) => {
    const name = foldedKey(key);
    if (!OPENS_LIKE_EXPECTED.test(name)) return !isRated && /^answers?$/.test(name);
    // `target_sql` is what a conversation should go on with, and `expected_delivery` a fact about one that took place.
    if (roleIn(messagesIn(item).at(-1)) === 'user') return true;
    if (name === 'reference' && TICKET_NUMBER.test(asText(value))) return false;
    return WHAT_IS_EXPECTED.test(name.replace(OPENS_LIKE_EXPECTED, ''));
  });
}

export function isChat({ item }: Entry): boolean {
  return !statesExpectation(item) && messagesIn(item).some((message) => roleIn(message) === 'assistant');
}

/** Feedback that is listed beside the messages names the one that it is about. */
function withListedFeedback(messages: unknown[], fields: JsonObject): { messages: unknown[]; rest: JsonObject } {
  const key = Object.keys(fields).find(isVoteKey) ?? '';
  const placeOf = (vote: unknown) => {
    const { message_id: id, messageId = id, message_index: index, messageIndex = index } = objectIn(vote);
    return messages.findIndex((message, at) =>
      messageId === undefined ? at === messageIndex : objectIn(message).id === messageId,
    );
  };
  const votes = Map.groupBy(asList(fields[key]), placeOf);
  return {
    messages: messages.flatMap((message, at) =>
      votes.has(at) ? [message, { role: 'feedback', feedback: votes.get(at) }] : [message],
    ),
    rest: { ...fields, [key]: votes.get(-1) },
  };
}

export function readChat({ row, item }: Entry, notes: Set<string>): Conversation {
  const fields = objectIn(item);
  const { messages, rest } = withListedFeedback(messagesIn(item), fields);
  const id = asText(fieldIn('conversation', fields, isScalar) ?? fields.id) || undefined;
  return conversationFrom(messages, { row, id, feedback: feedbackIn(rest) }, notes);
}

export function isMessage({ item }: Entry): boolean {
  return (
    isRecord(item) &&
    !statesExpectation(item) &&
    roleIn(item) !== undefined &&
    keyFor('text', item, () => true) !== undefined
  );
}

/** A question beside the reply that it got and a vote on it. An eval's own export has `outcome` for the vote. */
function exchangeIn(item: unknown): JsonObject[] | undefined {
  if (!isRecord(item) || statesExpectation(item)) return undefined;
  const question = Object.keys(item).find((key) => roleOf(key) === 'input');
  const reply = keyFor('reply', item, () => true);
  const isTrial = 'outcome' in item && 'trial' in item;
  if (!question || !reply || !(isTrial || Object.keys(item).some(isVoteKey))) return undefined;
  const { [question]: asked, [reply]: replied, ...rest } = item;
  const about = isTrial ? { vote: item.outcome, comment: item.problems } : rest;
  return [
    { role: 'user', content: asked },
    { ...about, role: 'assistant', content: replied },
  ];
}

export function isExchange({ item }: Entry): boolean {
  return exchangeIn(item) !== undefined;
}

/** By their number or time, if every one has it in a form that has one reading. Otherwise as in the file. */
function inOrder(records: JsonObject[]): JsonObject[] {
  const position = (field: 'order' | 'time') => (record: JsonObject) => {
    const text = asText(fieldIn(field, record));
    return /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text) : text ? Number(text) : NaN;
  };
  const keys = [position('order'), position('time')].filter((key) =>
    records.every((record) => !Number.isNaN(key(record))),
  );
  return records.toSorted((a, b) => keys.map((key) => key(a) - key(b)).find(Boolean) ?? 0);
}

/** A rating of the whole conversation is written into each of its rows. */
function sharedFeedback(records: JsonObject[]): string[] {
  const [first = {}] = records;
  const isShared = (key: string) =>
    asText(first[key]) && records.every((record) => asText(record[key]) === asText(first[key]));
  return records.length > 1 && roleIn(first) ? Object.keys(first).filter((key) => isVoteKey(key) && isShared(key)) : [];
}

/** One row for each message or exchange. A row with no conversation belongs to the one above, as under a merged cell. */
export function readRows(entries: Entry[], isByMessage: boolean, notes: Set<string>): Iterable<Conversation> {
  const first = objectIn(entries[0]?.item);
  const ids = new Set(entries.map(({ item }) => asText(objectIn(item).id)));
  const column =
    keyFor('conversation', first, () => true) ??
    (isByMessage && ids.size <= entries.length / 2 && 'id' in first ? 'id' : undefined);
  if (column === undefined && isByMessage)
    notes.add('No column names the conversation, so all the messages are taken for one.');
  const groups = new Map<string | number, { row: number; records: JsonObject[] }>();
  let id: string | number = '';
  for (const { row, item } of entries) {
    const record = objectIn(item);
    id = asText(record[column ?? '']) || (isByMessage ? id : row);
    const group = groups.get(id) ?? { row, records: [] };
    group.records.push(record);
    groups.set(id, group);
  }
  return groups.entries().map(([key, { row, records }]) => {
    const shared = sharedFeedback(records);
    const blanks = Object.fromEntries(shared.map((name) => [name, undefined]));
    const messages = inOrder(records).flatMap((record) =>
      isByMessage ? { ...record, ...blanks } : (exchangeIn(record) ?? []),
    );
    const feedback = shared.length > 0 ? feedbackIn(records[0] ?? {}) : {};
    return conversationFrom(messages, { row, id: typeof key === 'string' && key ? key : undefined, feedback }, notes);
  });
}
