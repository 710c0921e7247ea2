import type { Clause, Phrase, Word } from '../parse/clause.ts';
import { LIGHT_ACTIONS } from '../vocabulary/action-kinds.ts';
import { wordSet } from '../vocabulary/lexicon.ts';
import type { Claim } from '../claims/claim.ts';
import type { Comparer } from './comparer.ts';
import { canMeet, narrowing, situationOf } from '../claims/situation.ts';
import { isWholeText, nested, quoted, specific, type Terms, termsOf, within } from '../claims/terms.ts';

/** A slot that holds one value: a branch, a name, an address, the first or last words of a reply. */
interface Assignment extends Claim {
  slot: 'beginning' | 'ending' | 'identity' | 'named' | 'only';
  topic: Terms;
  value: Phrase;
}

/** These can be done with several values at once. */
const ADDITIVE = wordSet(
  'include say disclose verify notify contact compare cite recommend explain ask flag test help accept install cc',
);
const PLACING = wordSet(
  'target route send store escalate merge push deploy publish book sign address log search resolv',
);
/** A thing goes to one place, whether or not that has a proper name. */
const ROUTING = wordSet('route escalate');
/** Their object can be the value itself. */
const HOLDS_VALUE = wordSet('use be target set title');
const CONTENT_LINKS = wordSet('with by as 以 用');
const EDGES: Record<string, 'beginning' | 'ending'> = {
  start: 'beginning',
  end: 'ending',
  sign: 'ending',
  beginning: 'beginning',
  ending: 'ending',
};

const isValue = (word: Word) => word.value !== undefined;

function assignment(clause: Clause, slot: Assignment['slot'], topic: Phrase, value: Phrase, action = ''): Assignment {
  const terms = specific([...termsOf(topic.filter((word) => !value.includes(word))), ...(action ? [action] : [])]);
  const isSlot = slot !== 'named' && slot !== 'only';
  const keys = isSlot ? [slot === 'identity' ? slot : 'edge'] : terms;
  return {
    slot,
    topic: terms,
    value,
    situation: situationOf(clause, [...topic, ...value]),
    filedUnder: keys,
    seeks: keys,
  };
}

/** "Start every reply with a greeting", "put the summary at the end". */
function edgeOf(clause: Clause): Assignment | undefined {
  const content = clause.adjuncts
    .find(({ words: [first] }) => first && (CONTENT_LINKS.has(first.text) || isValue(first)))
    ?.words.filter(({ text }) => !CONTENT_LINKS.has(text));
  const objects = clause.objects.flat();
  const byVerb = Object.hasOwn(EDGES, clause.action) ? EDGES[clause.action] : undefined;
  // "Start a new document" says nothing about how one begins.
  const isBareVerb =
    !content && /^[a-z]+$/.test(clause.verb?.text ?? '') && clause.verb?.text !== 'sign' && !objects.some(isValue);
  if (byVerb && (isBareVerb || clause.verb?.text.startsWith('starting'))) return undefined;
  if (byVerb) return assignment(clause, byVerb, [...clause.subject, ...(content ? objects : [])], content ?? objects);
  const all = [...clause.subject, ...objects, ...clause.adjuncts.flatMap(({ words }) => words)];
  const edge =
    all.find(({ concept }) => concept === 'beginning' || concept === 'ending') ??
    (/^(?:first|last)$/.test(objects.at(-1)?.text ?? '') ? objects.at(-1) : undefined);
  if (!edge || !(LIGHT_ACTIONS.has(clause.action) || !clause.verb)) return undefined;
  const place =
    [clause.subject, ...clause.adjuncts.map(({ words }) => words)].find((words) => words.includes(edge)) ?? [];
  const value = (content ?? (objects.some((word) => word !== edge && word.concept) ? objects : clause.subject)).filter(
    (word) => word !== edge,
  );
  return assignment(
    clause,
    edge.concept === 'beginning' || edge.text === 'first' ? 'beginning' : 'ending',
    place.filter((word) => word !== edge),
    value,
  );
}

function identityOf(clause: Clause): Assignment | undefined {
  const all = [...clause.objects.flat(), ...clause.adjuncts.flatMap(({ words }) => words)];
  const subject = clause.subject.map(({ text }) => text).join(' ');
  const isSelf =
    /^(?:your name|你的? ?名字)/.test(subject) ||
    all.some(
      ({ text }) =>
        /^(?:yourself|named|called)$/.test(text) && (text !== 'yourself' ? clause.action === 'be' && !subject : true),
    ) ||
    clause.verb?.text === '自称';
  const isIntroduction =
    clause.action === 'be' &&
    !clause.verb &&
    !subject &&
    clause.mood === 'order' &&
    clause.objects[0]?.[0]?.value === 'name';
  const name = all.find(({ value }) => value === 'name' || value === 'quotation');
  return name && (isSelf || isIntroduction)
    ? assignment(clause, 'identity', [...clause.subject, ...all], [name])
    : undefined;
}

function namedOf(clause: Clause): Assignment | undefined {
  if (ADDITIVE.has(clause.action) && !clause.isExclusive) return undefined;
  const phrases = [
    ...clause.adjuncts.filter(({ role }) => role !== 'occasion' && role !== 'purpose').map(({ words }) => words),
    ...(HOLDS_VALUE.has(clause.action) ? clause.objects : []),
  ];
  const isRouted = ROUTING.has(clause.action) || /^go(?:es)?$/.test(clause.verb?.text ?? '');
  const destination = isRouted ? clause.adjuncts.findLast(({ role }) => role === 'recipient')?.words : undefined;
  const holder = phrases.findLast((phrase) => phrase.some(isValue)) ?? destination;
  if (!holder) return undefined;
  const rest = clause.adjuncts
    .filter(({ words, role }) => words !== holder && (role === 'purpose' || clause.action === 'use'))
    .flatMap(({ words }) => words);
  const topic = [...clause.subject, ...clause.objects.filter((object) => object !== holder).flat(), ...rest];
  const isPlain =
    LIGHT_ACTIONS.has(clause.action) || (PLACING.has(clause.action) && specific(termsOf(topic)).length > 0);
  const claim = assignment(clause, clause.isExclusive ? 'only' : 'named', topic, holder, isPlain ? '' : clause.action);
  const values = phrases.flat().filter(isValue);
  return {
    ...claim,
    value: values.length > 0 ? values : holder.slice(1),
    topic: claim.topic.filter((term) => term !== 'search'),
  };
}

function claimsOf(clause: Clause): Assignment[] {
  if (clause.force !== 'must' || clause.mood === 'fragment') return [];
  const claim = identityOf(clause) ?? edgeOf(clause) ?? namedOf(clause);
  return claim && termsOf(claim.value).length > 0 ? [claim] : [];
}

function differ(a: Assignment, b: Assignment): boolean {
  const [left, right] = [specific(termsOf(a.value)), specific(termsOf(b.value))];
  const isInside = (one: string, other: string) => other.replace(/^"/, '').includes(one.replace(/^"/, ''));
  // "The Oak Room" and "the Cedar Room" share a word, and are two rooms all the same.
  const areLongNames = [a, b].every(({ value }) => value.length > 1 && value.every((word) => word.value === 'name'));
  if (areLongNames) return !nested(left, right);
  return !left.some((one) => right.some((other) => isInside(one, other) || isInside(other, one)));
}

function clashAtEdge(a: Assignment, b: Assignment): boolean {
  const isSameText =
    (within(a.topic, b.topic) && within(b.topic, a.topic)) ||
    (a.topic.length * b.topic.length === 0 && isWholeText([...a.topic, ...b.topic]));
  if (!isSameText) return false;
  if (a.slot !== b.slot)
    return nested(specific(termsOf(a.value)), specific(termsOf(b.value))) && ![...a.value, ...b.value].some(isValue);
  // A quotation may well be the greeting that the other sentence asks for.
  const quotations = [a, b].filter(({ value }) =>
    value.some((word) => word.value === 'quotation' || word.value === 'code'),
  ).length;
  return differ(a, b) && quotations !== 1;
}

function clashInSlot(a: Assignment, b: Assignment): boolean {
  const typeOf = ({ value }: Assignment) =>
    value[0]?.value === 'time' || value[0]?.value === 'day' ? value[0].value : 'label';
  const isTool = [a, b].every(({ value }) => value[0]?.value === 'code' && value[0].text.includes('_'));
  const isCodeAgainstName =
    [a, b].filter(({ value }) => value[0]?.value === 'code').length === 1 &&
    [a, b].some(({ value }) => value[0]?.value === 'name');
  if (typeOf(a) !== typeOf(b) || isCodeAgainstName || !differ(a, b)) return false;
  if (a.slot === 'only' || b.slot === 'only') return nested(a.topic, b.topic);
  const isSameTopic = within(a.topic, b.topic) && within(b.topic, a.topic);
  const isSameCase = narrowing(a.situation, b.situation).length + narrowing(b.situation, a.situation).length === 0;
  const wider = a.topic.length <= b.topic.length ? a : b;
  return (isSameTopic && isSameCase) || (!isTool && nested(a.topic, b.topic) && wider.situation.isUniversal);
}

export const value: Comparer<Assignment> = {
  claimsOf,
  compare(a, b) {
    const isEdge = a.slot === 'beginning' || a.slot === 'ending';
    const clashes = isEdge ? clashAtEdge(a, b) : a.slot === 'identity' ? differ(a, b) : clashInSlot(a, b);
    if (!clashes || !canMeet(a.situation, b.situation)) return undefined;
    if (isEdge && a.slot !== b.slot)
      return { kind: 'order', message: `One sentence puts ${quoted(a.value)} first, and the other last.` };
    const slot = isEdge ? `the ${a.slot}` : a.slot === 'identity' ? 'the assistant’s name' : 'the same thing';
    const needsTwoAuthors = isEdge && !a.value.some(isValue) && !(a.situation.isUniversal && b.situation.isUniversal);
    return {
      needsTwoAuthors,
      kind: 'value',
      message: `They give different values for ${slot}: ${quoted(a.value)} and ${quoted(b.value)}.`,
    };
  },
};
