import { type Clause, type Force, negate, type Phrase, type Word } from '../parse/clause.ts';
import { valueConcept } from '../parse/marks.ts';
import { ANY_ACTION, LIGHT_ACTIONS, OPPOSITE_ACTIONS } from '../vocabulary/action-kinds.ts';
import { wordSet } from '../vocabulary/lexicon.ts';
import type { Claim } from './claim.ts';
import { ADVERBS, contentsOf, headOf, withoutIncidentals } from './objects.ts';
import { selectingAmounts, situationOf } from './situation.ts';
import { adjunctWords, speaksOfExcess, speaksOfRepeating, specific, type Terms, termsOf, withKinds } from './terms.ts';

/** Doing something to something, demanded, allowed or banned. */
export interface Act extends Claim {
  force: Force;
  action: string;
  /** The object's concepts, with the action's unless that is a light verb. */
  core: Terms;
  head: string;
  /** As written, in lower case. */
  verb: string;
  /** How it is done. A ban on one way leaves the others open. */
  manner: Terms;
  /** Everything that the act involves, for a ban to reach. */
  involves: ReadonlySet<string>;
  coversAll: boolean;
  isTool: boolean;
  /** False for "vague language", where only the adjective has a concept. */
  hasNoun: boolean;
  /** A ban on mentioning something reaches all talk about it. */
  isTopic: boolean;
  /** It was read from a plain statement, or follows from another rule. */
  isImplied: boolean;
  words: Phrase;
}

const EVERY = wordSet('every all each any');
export const EDGE_ACTIONS = wordSet('start end sign');
const OTHERS = wordSet('other another else 其他 其它');
const POINTING = wordSet('this that it them');
const NEGATIONS = wordSet('not never 不');
const TOPIC_VERB = /^(?:mention|discuss|talk|bring|comment|refer|touch|提|讨论|谈|聊|涉及)/;

/** "Omit X" is "never include X", and a ban with no verb is a ban on doing anything with its object. */
function stanceOf({ action, force, verb, objects }: Clause): Pick<Act, 'action' | 'force'> | undefined {
  const opposite = OPPOSITE_ACTIONS.get(action);
  if (opposite)
    return force === 'neednt' ? undefined : { action: opposite, force: force === 'may' ? 'neednt' : negate(force) };
  const isHandsOff = verb?.text === 'touch' && objects[0]?.[0]?.value === 'code';
  if (((!verb && action === 'use') || isHandsOff) && force === 'never') return { action: ANY_ACTION, force };
  return { action: action === 'require' ? 'include' : action, force };
}

/** "Guests may…" and "files you created" pick out cases by words that are otherwise background. */
function whoseCase(subject: Phrase, object: Phrase): string[] {
  const isAgent = ({ text, concept }: Word, index: number) =>
    index > 0 && (text === 'you' || concept === 'user') && object[index + 1]?.pos === 'verb';
  return [...subject.filter(({ concept }) => concept === 'user'), ...object.filter(isAgent)].map(({ text }) => text);
}

export function actOf(clause: Clause, object: Phrase, isImplied = clause.mood === 'statement'): Act[] {
  const stance = stanceOf(clause);
  // "Explain that you cannot refund" does nothing to refunds.
  if (!stance || object.slice(1).some(({ text }) => NEGATIONS.has(text))) return [];
  const { action, force } = stance;
  const isBan = force === 'never' || force === 'neednt';
  // "No other reasons" and "skip this step" point to something that is named elsewhere.
  if (
    isBan &&
    (object.some(({ text }) => OTHERS.has(text)) || (POINTING.has(object[0]?.text ?? '') && object.length <= 2))
  )
    return [];
  if (isBan && (speaksOfExcess(object) || speaksOfRepeating(clause))) return [];
  const selecting = selectingAmounts(clause);
  const amounts = [...object, ...adjunctWords(clause)]
    .filter((word) => !selecting.includes(word))
    .flatMap(({ amount }) => amount ?? []);
  // A ban with a figure is a limit, and a demand for "at most three" is met by none.
  if (
    amounts.some((amount) =>
      isBan
        ? amount.max !== 0
        : amount.min <= 0 && amount.dimension !== 'duration' && object.some((word) => word.amount === amount),
    )
  )
    return [];
  const isLight = LIGHT_ACTIONS.has(action) || (EDGE_ACTIONS.has(action) && !isBan);
  const core = specific([...new Set([...(isLight ? [] : [action]), ...termsOf(withoutIncidentals(object))])]);
  const head = headOf(object.filter(({ concept, pos }) => core.includes(concept) || pos === 'function')) ?? core.at(-1);
  if (head === undefined) return [];
  const situation = situationOf(clause);
  const isMentioned = !isBan && TOPIC_VERB.test(clause.verb?.text ?? '');
  const involves = withKinds([
    ...core,
    ...object.flatMap(contentsOf),
    ...(isMentioned ? object.map(({ text }) => valueConcept(text)) : []),
  ]);
  const isTool = involves.has('tool') && (action === 'use' || action === 'run' || action === ANY_ACTION);
  const coversAll =
    object.some(({ text }) => EVERY.has(text)) || (clause.isUniversal && /\p{sc=Han}/u.test(object[0]?.text ?? ''));
  const manner = [...adjunctWords(clause, 'manner'), ...object.filter(({ concept }) => ADVERBS.has(concept))];
  return [
    {
      force,
      action,
      core,
      head,
      verb: clause.verb?.text ?? '',
      manner: specific(termsOf(manner)),
      involves,
      coversAll,
      isTool,
      isImplied,
      hasNoun:
        object.at(-1)?.concept !== '' ||
        object.some(({ pos, concept }) => pos !== 'adjective' && core.includes(concept)),
      isTopic: TOPIC_VERB.test(clause.verb?.text ?? ''),
      words: object.some(({ concept }) => concept) || !clause.verb ? object : [clause.verb],
      situation: {
        ...situation,
        nuances: [...situation.nuances, ...whoseCase(clause.subject, object)],
        terms: [
          ...situation.terms,
          ...specific(termsOf(clause.subject)).filter((term) => !situation.text.includes(term)),
        ],
      },
      filedUnder: isBan ? (isTool ? ['banned tool'] : []) : [...involves, ...situation.place],
      seeks: isBan ? [head] : isTool && coversAll ? ['banned tool'] : [],
    },
  ];
}
