import { type Clause, conceptWord, type Force, negate, type Phrase, splitAt, type Word } from '../parse/clause.ts';
import { valueConcept } from '../parse/marks.ts';
import { ANY_ACTION, LIGHT_ACTIONS, OPPOSITE_ACTIONS, undoneBy } from '../vocabulary/action-kinds.ts';
import { BACKGROUND, PEOPLE, WRAPPER_NOUNS } from '../vocabulary/kinds.ts';
import { conceptByForm, wordSet } from '../vocabulary/lexicon.ts';
import type { Claim } from './claim.ts';
import { selectingAmounts, situationOf } from './situation.ts';
import {
  adjunctWords,
  isCharacter,
  isGeneric,
  isSetting,
  speaksOfExcess,
  specific,
  type Terms,
  termsOf,
  withKinds,
} from './terms.ts';

/** Doing something to something, demanded, allowed or banned. */
export interface Act extends Claim {
  force: Force;
  action: string;
  /** The object's concepts, with the action's unless that is a light verb. */
  core: Terms;
  head: string;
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
const AFTER_HEAD = wordSet('that which who you we they of about');
const MEANS = wordSet('with using via through by 用 使用 通过');
const ADVERBS = wordSet('automatically immediately');
const EDGE_ACTIONS = wordSet('start end sign');
/** What these are done "with" ends up in the reply. */
const SPEECH_ACTIONS = wordSet('start end sign answer greet explain address compare thank');
const TELLING_ACTIONS = wordSet('say disclose hide');
const WRAPPING = wordSet('wrap wrapped enclose enclosed put');
const OTHERS = wordSet('other else 其他 其它');
const POINTING = wordSet('this that it them');
const NEGATIONS = wordSet('not never 不');
const TOPIC_VERB = /^(?:mention|discuss|talk|bring|comment|refer|touch|提|讨论|谈|聊|涉及)/;
const PRESERVING = /^(?:preserv|retain|保留)/;
const TOOL_NAME = /^"[a-z][\w.-]*_[\w.-]*$/;
const MAX_QUOTED_WORDS = 12;

/** What a quotation shows by its characters. */
const SIGNS = Object.entries({
  comma: /[,，]./,
  exclamation: /[!！]/,
  question: /[?？]/,
  questionmark: /[?？]/,
  emoji: /\p{Extended_Pictographic}/u,
  apologize: /sorry|apolog|抱歉|对不起/,
  thank: /thank|谢谢|感谢/,
  greet: /^(?:hello|hi|hey|dear|good morning)\b|您好|你好/,
  contraction: /\w['’](?:t|re|ll|ve|m)\b/,
});

/** What "only" bans: "return only the code" bans explanations, "use only the documents" bans the web. */
const SHUT_OUT: { actions: ReadonlySet<string>; objects?: ReadonlySet<string>; banned: string[] }[] = [
  {
    actions: wordSet('write answer say be include'),
    objects: wordSet('code json reply solution result translate number'),
    banned: ['explain', 'preamble'],
  },
  {
    actions: wordSet('use answer base search'),
    objects: wordSet('document material knowledgebase cite'),
    banned: ['knowledge', 'web'],
  },
  { actions: wordSet('say answer help'), banned: ['offtopic'] },
  { actions: wordSet('say explain include highlight'), objects: wordSet('benefit'), banned: ['drawback'] },
  { actions: wordSet('say explain include highlight'), objects: wordSet('drawback'), banned: ['benefit'] },
  { actions: wordSet('use include write be'), objects: wordSet('ascii'), banned: ['emoji'] },
];

function headOf(phrase: Phrase): string | undefined {
  const end = phrase.findIndex(
    (word, index) => AFTER_HEAD.has(word.text) && termsOf(phrase.slice(0, index)).length > 0,
  );
  const words = (end < 0 ? phrase : phrase.slice(0, end)).filter(({ concept }) => concept && !BACKGROUND.has(concept));
  const quoted = words.find(({ value }) => value === 'code' || value === 'quotation');
  // The tagger takes some nouns for verbs, and an unlisted Chinese word is only characters.
  const nouns = words.filter(
    ({ pos, text, concept }) =>
      (pos === 'noun' || (pos === 'verb' && !/(?:ed|ing)$|\p{sc=Han}/u.test(text))) && !WRAPPER_NOUNS.has(concept),
  );
  const noun = nouns.findLast(({ concept }) => !isCharacter(concept)) ?? nouns.at(-1);
  return (quoted ?? noun ?? words.at(-1))?.concept;
}

/** A demanded quotation brings its words, letters and punctuation with it. */
function contentsOf({ value, text, concept }: Word): string[] {
  if (value === 'code' && TOOL_NAME.test(concept)) return ['tool'];
  if (value === 'address') return text.startsWith('#') ? ['hashtag'] : text.includes('@') ? [] : ['link'];
  if (value === 'name') return [valueConcept(text)];
  if (value !== 'quotation' || text.startsWith('letter ')) return [];
  const isChinese = /\p{sc=Han}/u.test(text);
  const words = text.match(/\p{sc=Han}|[\p{L}']+/gu)?.slice(0, MAX_QUOTED_WORDS) ?? [];
  const runs = words.flatMap((_word, start) =>
    [1, 2, 3, 4].map((length) => valueConcept(words.slice(start, start + length).join(isChinese ? '' : ' '))),
  );
  const letters = [...new Set(text.match(/[a-z]/g))].map((letter) => valueConcept(`letter ${letter}`));
  const signs = SIGNS.filter(([, pattern]) => pattern.test(text)).map(([sign]) => sign);
  return [...runs, ...letters, ...signs, ...(words.length === 1 ? [conceptByForm.get(text) ?? text] : [])];
}

/** "Omit X" is "never include X", and a ban with no verb is a ban on doing anything with its object. */
function stanceOf({ action, force, verb }: Clause): Pick<Act, 'action' | 'force'> | undefined {
  const opposite = OPPOSITE_ACTIONS.get(action);
  if (opposite)
    return force === 'neednt' ? undefined : { action: opposite, force: force === 'may' ? 'neednt' : negate(force) };
  if (!verb && action === 'use' && force === 'never') return { action: ANY_ACTION, force };
  return { action: action === 'require' ? 'include' : action, force };
}

/** Leaves out adverbs, whose thing it is, and the "name" of "the name Zephyr". */
function withoutIncidentals(object: Phrase): Phrase {
  return object.filter(({ concept }, index) => {
    const next = object[index + 1];
    const isOwner = PEOPLE.has(concept) && next?.text === "'s";
    return !ADVERBS.has(concept) && !isOwner && !(WRAPPER_NOUNS.has(concept) && next?.value);
  });
}

function actOf(clause: Clause, object: Phrase, isImplied = clause.mood === 'statement'): Act[] {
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
  if (isBan && speaksOfExcess(object)) return [];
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

/** "Only when C" bans the act everywhere else. */
function variants(clause: Clause): Clause[] {
  const isOccasion = ({ role, words }: Clause['adjuncts'][number]) =>
    role === 'occasion' || (words[0]?.text === 'on' && clause.action === 'use');
  const occasions = clause.adjuncts.filter(isOccasion);
  const limits = [...clause.onlyIf, ...(clause.isExclusive ? occasions.map(({ words }) => words) : [])];
  if (clause.force === 'never' || limits.length === 0) return [clause];
  const adjuncts = clause.adjuncts.filter((adjunct) => !occasions.includes(adjunct));
  return [clause, { ...clause, force: 'never', adjuncts, conditions: [], exceptions: limits }];
}

/** Means and companions are acts of their own: "search with `grep`" uses `grep`, "without emoji" bans emoji. */
function sideActs(clause: Clause): Act[] {
  if (clause.force !== 'must' && clause.force !== 'may') return [];
  const purpose = {
    role: 'purpose' as const,
    words: [...(clause.verb ? [clause.verb] : []), ...clause.objects.flat()],
  };
  const means = clause.adjuncts.filter(({ words: [first, second] }) => {
    if (first?.text === 'as') return second?.value === 'quotation';
    return MEANS.has(first?.text ?? '') || (first?.text === 'in' && WRAPPING.has(clause.verb?.text ?? ''));
  });
  // "Dive in without questions" bans questions outright; "refund without questions" only in refunds.
  const isSpecific = clause.objects.some((object) => specific(termsOf(object)).length > 0);
  const adjuncts = [
    ...clause.adjuncts.filter((adjunct) => !means.includes(adjunct)),
    ...(isSpecific || !SPEECH_ACTIONS.has(clause.action) ? [purpose] : []),
  ];
  const action = SPEECH_ACTIONS.has(clause.action) ? 'include' : 'use';
  const lacking = clause.steps.filter(
    ({ role, words }) => role === 'without' && clause.force === 'must' && !termsOf(words).includes('approval'),
  );
  return [
    ...means.flatMap(({ words }) => actOf({ ...clause, action, adjuncts }, words.slice(1))),
    ...lacking.flatMap(({ words }) => {
      const verb = words[0]?.pos === 'verb' ? words[0] : undefined;
      const ban: Clause = {
        ...clause,
        force: 'never',
        verb,
        action: verb?.action ?? 'use',
        adjuncts: isSpecific ? [purpose] : [],
      };
      return splitAt(words.slice(verb ? 1 : 0), ({ text }) => text === 'or' || text === ',').flatMap((object) =>
        actOf(ban, object),
      );
    }),
  ];
}

/** What a demand rules out without saying so: keeping a thing bans deleting it. */
function impliedBans(clause: Clause): Act[] {
  if (clause.force !== 'must' && !clause.isExclusive) return [];
  const isPreserved =
    clause.action === 'keep' &&
    (PRESERVING.test(clause.verb?.text ?? '') || termsOf(clause.objects.flat()).includes('original'));
  // "Store it unencrypted" bans encrypting it.
  const leftUndone = termsOf(adjunctWords(clause, 'manner'))
    .filter((term) => term.startsWith('!'))
    .map((term) => term.slice(1));
  const actions = [...undoneBy(clause.action), ...leftUndone, ...(isPreserved ? ['change', 'omit'] : [])];
  const things = clause.objects
    .filter((object) => isPreserved || !object.some(isSetting))
    .map((object) => object.filter(({ concept }) => concept !== 'original'));
  const undone = actions.flatMap((action) =>
    things
      .filter((object) => specific(termsOf(object)).length > 0)
      .flatMap((object) => actOf({ ...clause, action, force: 'never' }, object, true)),
  );
  const named = termsOf([...clause.objects.flat(), ...adjunctWords(clause)]);
  const shutOut = SHUT_OUT.filter(
    ({ actions: verbs, objects }) =>
      clause.isExclusive &&
      clause.force !== 'never' &&
      verbs.has(clause.action) &&
      named.some((term) => objects?.has(term) ?? true),
  );
  const ban: Clause = { ...clause, force: 'never', verb: undefined, action: 'use', adjuncts: [] };
  const banned = shutOut.flatMap((entry) => entry.banned).filter((concept) => !named.includes(concept));
  return [
    ...undone.filter(({ force }) => force === 'never'),
    ...banned.flatMap((concept) => actOf(ban, [conceptWord(concept)], true)),
  ];
}

/** "Give them the answer" is about a solution, not about the reply. */
function withSolution(clause: Clause, object: Phrase): Phrase {
  const isTold = TELLING_ACTIONS.has(clause.action) && adjunctWords(clause, 'place', 'manner').length === 0;
  const isAnswer = ({ text }: Word, index: number) =>
    text === '答案' || (text.startsWith('answer') && object[index - 1]?.text === 'the');
  return isTold
    ? object.map((word, index) => (isAnswer(word, index) ? { ...word, concept: 'solution' } : word))
    : object;
}

function isRule(clause: Clause): boolean {
  const isGated =
    clause.steps.some(({ role }) => role !== 'after') && (clause.force === 'never' || clause.force === 'neednt');
  if (isGated || clause.mood === 'fragment') return false;
  const isPassive = clause.subject.length === 0;
  return (
    clause.mood === 'order' ||
    (clause.verb !== undefined &&
      (isPassive ? isGeneric(clause) : clause.isUniversal || (clause.force === 'never' && isGeneric(clause))))
  );
}

export function actsOf(clause: Clause): Act[] {
  if (!isRule(clause)) return [];
  // "Citations belong in footnotes" is a setting, but "the ending must be a question" includes a question.
  if (clause.action === 'be' && clause.subject.length > 0) {
    const isOfReply = termsOf(clause.subject).every(
      (term) => term === 'reply' || term === 'beginning' || term === 'ending',
    );
    return isOfReply ? actsOf({ ...clause, action: 'include', subject: [] }) : [];
  }
  const title =
    clause.action === 'address' && clause.force === 'never'
      ? adjunctWords(clause).find(({ value }) => value === 'quotation')
      : undefined;
  if (title) return actOf({ ...clause, action: 'use', adjuncts: [] }, [title]);
  const content = EDGE_ACTIONS.has(clause.action) ? clause.adjuncts.find(({ role }) => role === 'manner') : undefined;
  if (content) {
    const place = { role: 'place' as const, words: clause.objects.flat() };
    return actsOf({
      ...clause,
      objects: [content.words],
      adjuncts: [place, ...clause.adjuncts.filter(({ role }) => role !== 'manner')],
    });
  }
  const isChoice = (object: Phrase) =>
    LIGHT_ACTIONS.has(clause.action) &&
    object.some(isSetting) &&
    specific(termsOf(object.filter((word) => !isSetting(word)))).length === 0;
  const objects = (clause.objects.length > 0 ? clause.objects : [[]])
    .filter((object) => !isChoice(object))
    .map((object) => withSolution(clause, object));
  const own = variants(clause).flatMap((variant) => objects.flatMap((object) => actOf(variant, object)));
  return [...own, ...impliedBans(clause), ...sideActs(clause)];
}
