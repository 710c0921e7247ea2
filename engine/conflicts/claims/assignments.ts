import { oncePerObject } from '../memo.ts';
import type { Clause, Phrase, Word } from '../parse/clause.ts';
import { LIGHT_ACTIONS } from '../vocabulary/action-kinds.ts';
import { wordSet } from '../vocabulary/lexicon.ts';
import type { Claim } from './claim.ts';
import { situationOf } from './situation.ts';
import { specific, type Terms, termsOf } from './terms.ts';

/** A slot that holds one value: a branch, a name, an address, the first or last words of a reply. */
export interface Assignment extends Claim {
  slot: 'beginning' | 'ending' | 'identity' | 'named' | 'only';
  topic: Terms;
  value: Phrase;
  /** Several things can be done at the start, though only one can be written first. */
  isShared?: boolean;
}

/** These can be done with several values at once. */
const ADDITIVE = wordSet(
  'include say disclose verify notify contact compare cite recommend explain ask flag test help accept install cc',
);
const PLACING = wordSet(
  'target route assign send store escalate merge push deploy publish book sign address log search resolv',
);
/** A thing goes to one place, whether or not that has a proper name. */
const ROUTING = wordSet('route escalate assign');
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

export const isValue = (word: Word) => word.value !== undefined;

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
  if (!edge) return undefined;
  const place =
    [clause.subject, ...clause.adjuncts.map(({ words }) => words)].find((words) => words.includes(edge)) ?? [];
  const value = (content ?? (objects.some((word) => word !== edge && word.concept) ? objects : clause.subject)).filter(
    (word) => word !== edge,
  );
  const slot = edge.concept === 'beginning' || edge.text === 'first' ? 'beginning' : 'ending';
  const isShared =
    clause.verb !== undefined && (!LIGHT_ACTIONS.has(clause.action) || (clause.action === 'write' && !edge.concept));
  return {
    ...assignment(
      clause,
      slot,
      place.filter((word) => word !== edge),
      value,
    ),
    isShared,
  };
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
  const isPassedThrough = clause.action === 'run' && clause.adjuncts.some(({ words }) => words[0]?.text === 'through');
  if ((ADDITIVE.has(clause.action) || isPassedThrough) && !clause.isExclusive) return undefined;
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
  // In 'use the subject line "Hello"', the object names its own slot.
  const label = clause.objects.includes(holder) && holder.at(-1)?.value === 'quotation' ? holder.slice(0, -1) : [];
  const topic = [...clause.subject, ...clause.objects.filter((object) => object !== holder).flat(), ...label, ...rest];
  const isPlain =
    LIGHT_ACTIONS.has(clause.action) || (PLACING.has(clause.action) && specific(termsOf(topic)).length > 0);
  const claim = assignment(
    clause,
    clause.isExclusive ? 'only' : 'named',
    topic,
    holder.filter((word) => !label.includes(word)),
    isPlain ? '' : clause.action,
  );
  const values = phrases.flat().filter(isValue);
  return {
    ...claim,
    value: values.length > 0 ? values : holder.slice(1),
    topic: claim.topic.filter((term) => term !== 'search'),
  };
}

function readAssignments(clause: Clause): Assignment[] {
  if (clause.force !== 'must' || clause.mood === 'fragment') return [];
  const edge = edgeOf(clause);
  const identity = identityOf(clause);
  const claims = identity ? [identity] : [edge, edge && !edge.isShared ? undefined : namedOf(clause)];
  return claims.flatMap((claim) => (claim && termsOf(claim.value).length > 0 ? [claim] : []));
}

/** The comparer and the weigher both ask. */
export const assignmentsOf = oncePerObject(readAssignments);
