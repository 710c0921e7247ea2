import {
  COORDINATORS,
  FORCES,
  HEDGE,
  IDIOMS,
  OBLIGATION,
  ONLY,
  OWN_NAME,
  PARTS,
  PREPOSITIONS,
  SILENT_BREAKS,
  TOPIC,
  UNIVERSAL,
} from '../vocabulary/chinese.ts';
import { PEOPLE } from '../vocabulary/kinds.ts';
import { conceptByForm } from '../vocabulary/lexicon.ts';
import { chineseWords } from './chinese-words.ts';
import { type Force, functionWord, type Phrase, type Predicate, type Segment, splitAt } from './clause.ts';
import type { Marks } from './marks.ts';

const MANNERS = new Set(['automatically', 'immediately', 'quick', 'thorough', 'short', 'long']);
const isLocative = (text: string) => /^(?:里|中|上|内|里面)$/.test(text);

function prepositionOf(text: string) {
  return (Object.keys(PREPOSITIONS) as (keyof typeof PREPOSITIONS)[]).find((role) => PREPOSITIONS[role].has(text));
}

/** The first verb that is not a preposition before another verb, or a noun ("回复") inside a prepositional phrase. */
function verbIndex(words: Phrase, from: number): number {
  const candidates = words.flatMap((word, index) => {
    const isVerb = word.pos === 'verb' || (word.pos === 'function' && word.action !== '');
    const next = words[index + 1]?.text ?? '';
    const isObject = prepositionOf(words[index - 1]?.text ?? '') !== undefined;
    const isModifier =
      words.slice(index + 1, index + 2).some(({ text }) => text === '的') || words[index - 1]?.text === '的';
    return index >= from && isVerb && !isLocative(next) && !isModifier && !isObject ? [index] : [];
  });
  const isStrong = (index: number) => words[index]?.pos === 'verb' && !conceptByForm.get(words[index]?.text ?? '');
  const first = candidates[0] ?? -1;
  const isPreposition = words[first]?.pos === 'function';
  if (isPreposition)
    return (
      candidates.find(
        (index) =>
          words[index]?.pos === 'verb' &&
          (isStrong(index) || index === words.length - 1 || words[index]?.action === 'answer'),
      ) ?? first
    );
  return isStrong(first)
    ? first
    : (candidates.find((index) => isStrong(index) || words[index]?.action === 'use') ?? first);
}

/** Sorts the words before the verb into a topic and prepositional phrases. */
function beforeVerb(words: Phrase): { topic: Phrase; adjuncts: Predicate['adjuncts'] } {
  let topic: Phrase = [];
  const adjuncts: Predicate['adjuncts'] = [];
  let current: Phrase | undefined;
  for (const word of words) {
    const role = prepositionOf(word.text);
    if (role === 'object') {
      current = undefined;
    } else if (role) {
      current = [word];
      adjuncts.push({ role, words: current });
    } else if (isLocative(word.text) || word.concept === 'beginning' || word.concept === 'ending') {
      if (current) current.push(word);
      else adjuncts.push({ role: 'place', words: [...topic.splice(0), word] });
      current = undefined;
    } else if (MANNERS.has(word.concept)) {
      adjuncts.push({ role: 'manner', words: [word] });
    } else {
      (current ?? topic).push(word);
    }
  }
  topic = topic.some(({ concept, amount }) => concept || amount) ? topic : [];
  return { topic, adjuncts };
}

function predicateOf(part: string, marks: Marks): Predicate {
  const [force = 'must', marker] =
    (Object.entries(FORCES) as [Force, RegExp][]).find(([, pattern]) => pattern.test(part)) ?? [];
  const modal = (marker ?? new RegExp(OBLIGATION.source)).exec(part);
  const read = (text: string) =>
    chineseWords(text.replace(UNIVERSAL, ' ').replace(OBLIGATION, ' ').replace(HEDGE, ' ').replace(ONLY, ' '), marks);
  const head = modal ? read(part.slice(0, modal.index)) : [];
  const words = [...head, ...read(modal ? part.slice(modal.index + modal[0].length) : part)];
  const at = verbIndex(words, head.length);
  const verb = words[at];
  const { topic, adjuncts } = beforeVerb(words.slice(0, verb ? at : head.length));
  const [object = [], ...more] = splitAt([functionWord(''), ...words.slice(verb ? at + 1 : head.length)], ({ text }) =>
    /^(?:给|到|至|在|为|成)$/.test(text),
  );
  // An unlisted verb stays in the object, and is compared character by character.
  const action = verb?.action ?? (topic.length > 0 && force === 'must' ? 'be' : 'use');
  const after = splitAt(object.slice(1), ({ text }) => COORDINATORS.has(text));
  const lacksObject = after.flat().every(({ concept, amount }) => !amount && (!concept || PEOPLE.has(concept)));
  // "把资料发给对方" puts the object first, and the recipient last.
  const isFronted =
    words.slice(0, Math.max(0, at)).some(({ text }) => prepositionOf(text) === 'object') && topic.length > 0;
  const topicIsObject = verb !== undefined && action !== 'be' && (lacksObject || isFronted);
  const trailing = topicIsObject && after.length > 0 ? [after.flat(), ...more] : more;
  return {
    force,
    mood: 'order',
    verb,
    action,
    subject: topicIsObject ? [] : topic,
    objects: topicIsObject ? splitAt(topic, ({ text }) => COORDINATORS.has(text)) : after,
    adjuncts: [...adjuncts, ...trailing.map((phrase) => ({ role: 'recipient' as const, words: phrase }))],
    isUniversal: part.search(UNIVERSAL) >= 0,
    isExclusive: ONLY.test(part),
    isHedged: HEDGE.test(part),
  };
}

const hasForce = (part: string) => [...Object.values(FORCES), OBLIGATION].some((pattern) => part.search(pattern) >= 0);

function segmentsOf(statement: string, marks: Marks): Segment[] {
  const parts = SILENT_BREAKS.reduce((text, pattern) => text.replace(pattern, '，'), statement).split(/[，,]/);
  const segments: Segment[] = [];
  for (const [index, raw] of parts.entries()) {
    const part = raw.trim().replace(/^(?:并且|而且|但是|同时(?=[要请必不]))/, '');
    if (!part) continue;
    const role = (Object.keys(PARTS) as (keyof typeof PARTS)[]).find((name) =>
      PARTS[name].test(part.replace(UNIVERSAL, '')),
    );
    const match = role && PARTS[role].exec(part.replace(UNIVERSAL, ''));
    const body = match?.[1] ?? match?.[2] ?? '';
    const isLeading = !segments.some((segment) => segment.role === 'main');
    if (role === 'regardless') segments.push({ role });
    else if (role === 'contrast') segments.push({ role, predicate: predicateOf(body, marks), isReplacement: true });
    else if (role === 'aside') continue;
    else if (role && !(FORCES.never.test(body) && role !== 'condition' && role !== 'exception'))
      segments.push({ role, words: chineseWords(body, marks), isLeading, isOnly: ONLY.test(part.slice(0, 2)) });
    else if (index === 0 && parts.length > 1 && TOPIC.test(part) && !hasForce(part))
      segments.push({ role: 'condition', words: chineseWords(part, marks), isLeading });
    else if (/^(?:只有|仅当|仅在)/.test(part))
      segments.push({ role: 'condition', words: chineseWords(part.slice(2), marks), isLeading, isOnly: true });
    else
      segments.push({
        role: 'main',
        predicate: predicateOf(part.replace(/^(?:然后|随后|接着|之后)/, '再'), marks),
        link: /^(?:再|然后|随后|接着|之后)/.test(part) ? 'then' : 'and',
      });
  }
  // A topic holds until the next one, and is the object of a verb that has none.
  let topic: Phrase = [];
  // In "报价用表格呈现，不要用列表", the ban is about quotes too.
  let theme: Phrase = [];
  let earlierObjects: Phrase[] = [];
  for (const segment of segments) {
    if (segment.role !== 'main') continue;
    const { predicate } = segment;
    if (predicate.subject.length > 0) topic = predicate.subject;
    else if (predicate.verb && predicate.objects.flat().every(({ concept, amount }) => !concept && !amount))
      predicate.objects = topic.length > 0 ? [topic] : [];
    else predicate.subject = topic.length > 0 || predicate.force === 'must' ? topic : theme;
    if (predicate.force !== 'never' && predicate.adjuncts.some(({ role }) => role === 'manner'))
      theme = predicate.objects.flat();
    if (topic.length === 0 && predicate.objects.length === 0 && predicate.action === 'disclose')
      predicate.objects = earlierObjects;
    earlierObjects = predicate.action === 'say' ? predicate.objects : [];
  }
  return segments;
}

/** Each statement of a sentence, as segments. */
export function chineseSegments(sentence: string, marks: Marks): Segment[][] {
  const notated = sentence
    .replace(OWN_NAME, '自称“$1”')
    .replace(/yyyy[-/.]mm[-/.]dd/gi, '年月日')
    .replace(/dd[-/.]mm[-/.]yyyy/gi, 'day first')
    .replace(/mm[-/.]dd[-/.]yyyy/gi, 'month first');
  const plain = marks
    .markValues(notated)
    .replace(/[（(]([^（）()]*)[）)]/g, (_whole, remark: string) => (/除|例外/.test(remark) ? `，${remark}，` : ''));
  const text = marks.markAmounts(
    IDIOMS.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), plain),
  );
  return text
    .replace(/[。！.!\s]+$/, '')
    .split(/[；;：:]/)
    .map((statement) => segmentsOf(statement, marks));
}
