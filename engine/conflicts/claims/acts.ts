import { type Clause, conceptWord, type Phrase, splitAt, type Word } from '../parse/clause.ts';
import { LIGHT_ACTIONS, undoneBy } from '../vocabulary/action-kinds.ts';
import { wordSet } from '../vocabulary/lexicon.ts';
import { type Act, actOf, EDGE_ACTIONS } from './act.ts';
import { adjunctWords, isGeneric, isSetting, specific, termsOf } from './terms.ts';

const MEANS = wordSet('with using via through by 用 使用 通过');
/** What these are done "with" ends up in the reply. */
const SPEECH_ACTIONS = wordSet('start end sign answer greet explain address compare thank');
const TELLING_ACTIONS = wordSet('say disclose hide');
const WRAPPING = wordSet('wrap wrapped enclose enclosed put');
const PRESERVING = /^(?:preserv|retain|保留)/;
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
  // In "only two sections", the "only" is the number's.
  const isCounted = [...clause.objects.flat(), ...adjunctWords(clause)].some(({ amount }) => amount);
  const shutOut = SHUT_OUT.filter(
    ({ actions: verbs, objects }) =>
      clause.isExclusive &&
      clause.force !== 'never' &&
      !isCounted &&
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
  const isBannedForm = clause.force === 'never' && adjunctWords(clause, 'place', 'manner').some(isSetting);
  const isChoice = (object: Phrase) =>
    LIGHT_ACTIONS.has(clause.action) &&
    // "Don't put the steps in a table" bans the table, not the steps.
    (isBannedForm ||
      (object.some(isSetting) && specific(termsOf(object.filter((word) => !isSetting(word)))).length === 0));
  const objects = (clause.objects.length > 0 ? clause.objects : [[]])
    .filter((object) => !isChoice(object))
    .map((object) => withSolution(clause, object));
  const own = variants(clause).flatMap((variant) => objects.flatMap((object) => actOf(variant, object)));
  return [...own, ...impliedBans(clause), ...sideActs(clause)];
}
