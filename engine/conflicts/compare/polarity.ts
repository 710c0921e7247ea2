import { type Clause, conceptWord, type Force, negate, type Phrase, type Word } from '../parse/clause.ts';
import { valueConcept } from '../parse/marks.ts';
import { ACTIONS_COVERED, LIGHT_ACTIONS, OPPOSITE_ACTIONS } from '../vocabulary/actions.ts';
import { wordSet } from '../vocabulary/lexicon.ts';
import { BACKGROUND, WRAPPER_NOUNS } from '../vocabulary/things.ts';
import type { Claim, Comparer } from './comparer.ts';
import { canMeet, narrowing, selectingAmounts, situationOf } from './situation.ts';
import { isSetting, quoted, specific, type Terms, termsOf, withKinds } from './terms.ts';

/** Doing something to something, demanded, allowed or banned. */
interface Act extends Claim {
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
  /** A ban on mentioning something reaches all talk about it. */
  isTopic: boolean;
  words: Phrase;
}

const COVERED = new Map(Object.entries(ACTIONS_COVERED).map(([action, list]) => [action, wordSet(list)]));
const EVERY = wordSet('every all each any');
const RELATIVE = wordSet('that which who you we they');
const MEANS = wordSet('with using via through by 用 使用 通过');
const TOOL_NAME = /^"[a-z][\w.-]*$/;

function headOf(phrase: Phrase): string | undefined {
  const end = phrase.findIndex(
    (word, index) => termsOf(phrase.slice(0, index)).length > 0 && (RELATIVE.has(word.text) || word.text === 'of'),
  );
  const words = (end < 0 ? phrase : phrase.slice(0, end)).filter(({ concept }) => concept && !BACKGROUND.has(concept));
  return (
    (
      words.find(({ value }) => value === 'code' || value === 'quotation') ??
      words.findLast(({ pos, concept }) => pos === 'noun' && !WRAPPER_NOUNS.has(concept)) ??
      words.at(-1)
    )?.concept ?? specific(termsOf(phrase)).at(-1)
  );
}

/** A demanded quotation brings its words and punctuation with it. */
function contentsOf({ value, text, concept }: Word): string[] {
  if (value === 'code' && TOOL_NAME.test(concept) && concept.includes('_')) return ['tool'];
  if (value !== 'quotation') return [];
  const marks = Object.entries({
    comma: /[,，]./,
    exclamation: /[!！]/,
    emoji: /\p{Extended_Pictographic}/u,
    apologize: /sorry|apolog|抱歉|对不起/,
    thank: /thank|谢谢|感谢/,
  });
  const words = text.match(/[\p{L}']+/gu)?.slice(0, 12) ?? [];
  const runs = words.flatMap((_word, start) =>
    [1, 2, 3].map((length) => valueConcept(words.slice(start, start + length).join(' '))),
  );
  return [...runs, ...marks.filter(([, pattern]) => pattern.test(text)).map(([mark]) => mark)];
}

function actOf(clause: Clause, object: Phrase): Act | undefined {
  const opposite = OPPOSITE_ACTIONS[clause.action];
  if (opposite && clause.force === 'neednt') return undefined;
  const force = !opposite ? clause.force : clause.force === 'may' ? 'neednt' : negate(clause.force);
  const action = opposite ?? (clause.action === 'require' ? 'include' : clause.action);
  const isBan = force === 'never' || force === 'neednt';
  const selecting = selectingAmounts(clause);
  const everything = [...object, ...clause.adjuncts.flatMap(({ words }) => words)];
  if (isBan && everything.some((word) => word.amount && word.amount.max !== 0 && !selecting.includes(word)))
    return undefined;
  if (!isBan && object.some(({ amount }) => amount && amount.min <= 0 && !selecting.length)) return undefined;
  const isLight = LIGHT_ACTIONS.has(action) || (/^(?:start|end|sign)$/.test(action) && !isBan);
  const core = specific([
    ...new Set([
      ...(isLight ? [] : [action]),
      ...termsOf(object).filter((term) => term !== 'automatically' && term !== 'immediately'),
    ]),
  ]);
  const head = headOf(object.filter(({ concept }) => core.includes(concept))) ?? core.at(-1);
  if (head === undefined) return undefined;
  const situation = situationOf(clause);
  const subject = specific(termsOf(clause.subject));
  const manner = specific(
    termsOf([
      ...clause.adjuncts.filter(({ role }) => role === 'manner').flatMap(({ words }) => words),
      ...object.filter(({ concept }) => concept === 'automatically' || concept === 'immediately'),
    ]),
  );
  const involves = withKinds([...core, ...object.flatMap(contentsOf)]);
  const isTool = involves.has('tool') && /^(?:use|run)$/.test(action);
  const coversAll =
    object.some(({ text }) => EVERY.has(text)) || (clause.isUniversal && /\p{sc=Han}/u.test(object[0]?.text ?? ''));
  return {
    force,
    action,
    core,
    head,
    manner,
    involves,
    coversAll,
    isTool,
    isTopic: /^(?:mention|discuss|talk|bring|comment|refer|提|讨论|谈论)/.test(clause.verb?.text ?? ''),
    words: object.some(({ concept }) => concept) || !clause.verb ? object : [clause.verb],
    situation: { ...situation, terms: [...situation.terms, ...subject] },
    filedUnder: isBan ? (isTool ? ['banned tool'] : []) : [...involves, ...situation.place],
    seeks: isBan ? [head] : isTool && coversAll ? ['banned tool'] : [],
  };
}

/** "Only when C" bans the act everywhere else. */
function variants(clause: Clause): Clause[] {
  const occasions = clause.adjuncts.filter(({ role }) => role === 'occasion');
  const limits = [
    ...clause.onlyIf,
    ...occasions.filter(({ words }) => clause.isExclusive && words.length > 0).map(({ words }) => words),
  ];
  if (clause.force === 'never' || limits.length === 0) return [clause];
  const adjuncts = clause.adjuncts.filter((adjunct) => !occasions.includes(adjunct));
  return [clause, { ...clause, force: 'never', adjuncts, conditions: [], exceptions: limits }];
}

/** Means and companions are acts of their own: "search with `grep`" uses `grep`, "without emoji" bans emoji. */
function sideActs(clause: Clause): (Act | undefined)[] {
  if (clause.force !== 'must' && clause.force !== 'may') return [];
  const purpose = {
    role: 'purpose' as const,
    words: [...(clause.verb ? [clause.verb] : []), ...clause.objects.flat()],
  };
  const means = clause.adjuncts.filter(
    ({ words: [first] }) =>
      MEANS.has(first?.text ?? '') || (first?.text === 'in' && /^(?:wrap|enclose|put)$/.test(clause.verb?.text ?? '')),
  );
  const using = means.flatMap(({ words }) => {
    const adjuncts = [...clause.adjuncts.filter((adjunct) => !means.includes(adjunct)), purpose];
    const action = /^(?:start|end|sign|answer|greet|explain)$/.test(clause.action) ? 'include' : 'use';
    return [actOf({ ...clause, action, adjuncts }, words.slice(1))];
  });
  const lacking = clause.steps.filter(
    ({ role, words }) => role === 'without' && clause.force === 'must' && !termsOf(words).includes('approval'),
  );
  return [
    ...using,
    ...lacking.map(({ words }) => {
      const verb = words[0]?.pos === 'verb' ? words[0] : undefined;
      return actOf(
        { ...clause, force: 'never', action: verb?.action ?? 'use', adjuncts: [purpose] },
        words.slice(verb ? 1 : 0),
      );
    }),
  ];
}

function claimsOf(clause: Clause): Act[] {
  const isGated =
    clause.steps.some(({ role }) => role !== 'after') && clause.force !== 'must' && clause.force !== 'may';
  if (
    isGated ||
    (clause.mood !== 'order' &&
      !(clause.mood === 'statement' && clause.verb && (clause.isUniversal || clause.force === 'never')))
  )
    return [];
  if (clause.action === 'be' && clause.subject.length > 0) {
    // "Citations belong in footnotes" is a setting; "a disclaimer must appear" is an act.
    return clause.objects.length > 0 || !clause.verb
      ? []
      : claimsOf({ ...clause, action: 'include', subject: [], objects: [clause.subject] });
  }
  const content = /^(?:start|end)$/.test(clause.action)
    ? clause.adjuncts.find(({ role }) => role === 'manner')
    : undefined;
  if (content) {
    const place = { role: 'place' as const, words: clause.objects.flat() };
    return claimsOf({
      ...clause,
      objects: [content.words],
      adjuncts: [place, ...clause.adjuncts.filter(({ role }) => role !== 'manner')],
    });
  }
  const objects = clause.objects.length > 0 ? clause.objects : [[]];
  const isChoice = (object: Phrase) =>
    LIGHT_ACTIONS.has(clause.action) &&
    object.some(isSetting) &&
    specific(termsOf(object.filter((word) => !isSetting(word)))).length === 0;
  const own = variants(clause).flatMap((variant) =>
    objects.filter((object) => !isChoice(object)).map((object) => actOf(variant, object)),
  );
  const kept =
    clause.action === 'keep' && clause.force === 'must'
      ? objects
          .map((object) => actOf({ ...clause, action: 'delete', force: 'never' }, object.some(isSetting) ? [] : object))
          .filter((act) => act && act.core.length > 1)
      : [];
  return [...own, ...kept, ...sideActs(clause)].filter((act) => act !== undefined);
}

function actionReaches(ban: Act, act: Act): boolean {
  if (ban.action === act.action || COVERED.get(ban.action)?.has(act.action)) return true;
  // "Never give refunds" reaches "refund the order", and "never apologise" reaches "start with an apology".
  if (LIGHT_ACTIONS.has(ban.action))
    return ban.core.includes(act.action) || (ban.action === 'use' && /^"/.test(ban.head) && !ban.isTool);
  return (
    (act.core.includes(ban.action) &&
      (LIGHT_ACTIONS.has(act.action) || /^(?:start|end|send|recommend)$/.test(act.action))) ||
    (ban.action === 'use' && act.action === 'say')
  );
}

function objectReaches(ban: Act, act: Act): boolean {
  const wanted = ban.core.filter((term) => term !== ban.action);
  const missing = wanted.filter((term) => !act.involves.has(term) && !act.situation.mentioned.has(term));
  if (missing.length > 0)
    return (
      act.coversAll && act.core.every((term) => ban.involves.has(term) || term === act.action) && act.head === ban.head
    );
  const isAboutIt =
    wanted.length === 0 || ban.isTopic || (ban.action === 'change' && act.situation.place.includes(ban.head));
  return (
    isAboutIt ||
    (wanted.length === 1 && ban.head === act.action) ||
    wanted.some((term) => withKinds([act.head]).has(term)) ||
    ban.core.includes(act.head) ||
    /^"/.test(act.head)
  );
}

function clash(ban: Act, act: Act): boolean {
  if (!actionReaches(ban, act) || !objectReaches(ban, act) || !canMeet(ban.situation, act.situation)) return false;
  if (!ban.manner.every((term) => act.situation.mentioned.has(term))) return false;
  const banIsNarrower = narrowing(ban.situation, act.situation).length > 0;
  if (ban.force === 'neednt')
    return act.force === 'must' && act.situation.isUniversal && narrowing(act.situation, ban.situation).length === 0;
  // "Only when C" leaves the act open, so only a rule that demands it regardless is at odds with it.
  if (ban.situation.exceptions.length > 0 && !act.situation.isUniversal) return false;
  if (!banIsNarrower) return true;
  const isAvoidable = specific(ban.situation.recipient).some((term) => !act.situation.mentioned.has(term));
  const actIsNarrower = act.core.some((term) => !ban.situation.mentioned.has(term) && term !== act.action);
  return act.force === 'must' && !actIsNarrower && (act.situation.isUniversal || !isAvoidable);
}

export const polarity: Comparer<Act> = {
  claimsOf,
  compare(seeker, found) {
    if (seeker.force === 'must' && found.force === 'never') {
      const isOpen =
        seeker.core.length === 1 &&
        !found.situation.overrides &&
        !seeker.situation.overrides &&
        seeker.situation.exceptions.length === 0;
      return isOpen
        ? {
            kind: 'tool',
            message: `One sentence calls for every tool, and the other restricts ${quoted(found.words)}.`,
          }
        : undefined;
    }
    if (seeker.force === 'must' || seeker.force === 'may' || !clash(seeker, found)) return undefined;
    const verb = found.force === 'may' ? 'allows' : 'calls for';
    const stance = seeker.force === 'neednt' ? 'waives it' : 'rules it out';
    return {
      needsTwoAuthors: !found.situation.isUniversal && narrowing(seeker.situation, found.situation).length > 0,
      kind: found.isTool ? 'tool' : 'polarity',
      message: `One sentence ${verb} ${quoted(found.words.length > 0 ? found.words : [conceptWord(found.head)])}, and the other ${stance}.`,
    };
  },
};
