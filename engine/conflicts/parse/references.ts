import { BACKGROUND, PEOPLE } from '../vocabulary/kinds.ts';
import { wordSet } from '../vocabulary/lexicon.ts';
import { type Clause, functionWord, type Phrase, type Predicate, type Word } from './clause.ts';
import { isGerund, roleOf } from './english-verbs.ts';

const PRONOUNS = wordSet('it them these those one');
/** Their "them" is the person spoken to. */
const TAKES_PERSON = wordSet('ask tell thank greet remind notify warn help contact address');
const TAKES_TWO_OBJECTS = wordSet('ask say send remind warn notify');
const ADDRESSING = wordSet('inform notify remind warn tell');
const INTRODUCES_THING = wordSet('for about of');

const isThing = (words: Phrase) => words.some(({ concept }) => concept && concept !== 'user');
const isPerson = ({ concept }: Word) => PEOPLE.has(concept);

/** What a condition is about, without who does what: "a mistake in the ledger" from "you find a mistake in the ledger". */
function thingIn(condition: Phrase): Phrase {
  return condition.filter(({ pos, concept }) => pos !== 'verb' && !BACKGROUND.has(concept) && concept !== 'unclear');
}

/** "Tables break screen readers, so don't use them." "If a cheaper fare exists, suggest it." */
export function resolvePronoun(clause: Clause, earlier: Predicate | undefined): void {
  // "Keep paragraphs short: four sentences at most."
  if (clause.mood === 'fragment' && clause.objects[0]?.[0]?.amount && clause.subject.length === 0)
    clause.subject = earlier?.objects.flat().filter(({ amount }) => !amount) ?? [];
  // "Guessing is risky, so don't."
  const [gerund, ...object] = earlier?.subject ?? [];
  const isElliptical =
    clause.force === 'never' && !isThing([...clause.objects.flat(), ...clause.subject]) && clause.adjuncts.length === 0;
  if (
    gerund &&
    isGerund(gerund) &&
    isElliptical &&
    (!clause.verb || clause.verb.text === 'do' || clause.verb.text === 'it')
  )
    Object.assign(clause, { verb: gerund, action: gerund.action, objects: [object], mood: 'order' });
  const [[pronoun, ...rest] = [], ...others] = clause.objects;
  if (!pronoun || !PRONOUNS.has(pronoun.text) || others.length > 0) return;
  if (rest.some(({ text, concept }) => concept || text === 'the')) return;
  if (pronoun.text === 'them' && TAKES_PERSON.has(clause.verb?.text ?? '')) return;
  const inEarlier = [earlier?.subject ?? [], ...(earlier?.objects ?? [])];
  const thing = [...inEarlier, thingIn(clause.conditions.at(-1) ?? [])].find(isThing);
  if (thing) clause.objects = [[...thing, ...rest]];
}

/** "Ask the guest for their name" and "give the guest a refund" are about the name and the refund. */
export function separateRecipient(clause: Clause): void {
  const [object = [], ...others] = clause.objects;
  // Whoever is told or asked is a person, listed or not.
  const isAddressed = (_word: Word, index: number) =>
    ADDRESSING.has(clause.verb?.text ?? '') &&
    (index > 0 || object[0]?.text.endsWith('s') === true) &&
    INTRODUCES_THING.has(object[index + 1]?.text ?? '');
  const at = object.findIndex((word, index) => isPerson(word) || isAddressed(word, index));
  const next = object[at + 1];
  if (!TAKES_TWO_OBJECTS.has(clause.action) || at < 0 || isThing(object.slice(0, at))) return;
  const recipient = { role: 'recipient' as const, words: [functionWord('to'), ...object.slice(0, at + 1)] };
  const wanted = clause.adjuncts.find(({ words }) => words[0]?.text === 'for');
  if (!next && wanted && clause.action === 'ask') {
    clause.objects = [wanted.words.slice(1)];
    clause.adjuncts = [recipient, ...clause.adjuncts.filter((adjunct) => adjunct !== wanted)];
  } else if (next?.pos === 'function' && next.text !== "'s") {
    clause.objects = [object.slice(at + (INTRODUCES_THING.has(next.text) ? 2 : 1)), ...others];
    clause.adjuncts = [recipient, ...clause.adjuncts];
  }
}

/** "Guests must not receive offers" and "guests are not told about delays" are rules for whoever gives and tells. */
export function turnToGiver(clause: Clause): void {
  const recipient = (words: Phrase) => ({ role: 'recipient' as const, words: [functionWord('to'), ...words] });
  const [person = []] = clause.objects;
  const thing = clause.adjuncts.find(({ role, words: [first] }) => role === 'manner' && first && !roleOf(first));
  if (clause.action === 'receive' && clause.subject.length > 0) {
    Object.assign(clause, { action: 'say', subject: [], adjuncts: [recipient(clause.subject), ...clause.adjuncts] });
  } else if (
    thing &&
    TAKES_TWO_OBJECTS.has(clause.action) &&
    (person.slice(-1).some(isPerson) || clause.verb?.text === 'told')
  ) {
    clause.objects = [thing.words];
    clause.adjuncts = [recipient(person), ...clause.adjuncts.filter((adjunct) => adjunct !== thing)];
  }
}
