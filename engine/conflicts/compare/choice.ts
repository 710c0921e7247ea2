import { wordsOf } from '../parse/assemble.ts';
import { type Clause, conceptWord, type Force, negate, type Phrase, type Word } from '../parse/clause.ts';
import { LIGHT_ACTIONS } from '../vocabulary/actions.ts';
import { choiceOf, excludeEachOther, lineageOf, wordSet } from '../vocabulary/lexicon.ts';
import { type Choice, LAYOUT_PARTS } from '../vocabulary/settings.ts';
import { ELSEWHERE } from '../vocabulary/things.ts';
import type { Claim, Comparer } from './comparer.ts';
import { canMeet, narrowing, situationOf } from './situation.ts';
import { isSetting, isWholeText, namesReplies, nested, quoted, specific, type Terms, termsOf } from './terms.ts';

/** One of several ways that exclude each other: a format, a language, a tone, a level of effort. */
export interface Setting extends Claim {
  choice: Choice;
  word: Word;
  force: Force;
  /** What it is chosen for. Empty for everything that the agent writes. */
  subject: Terms;
  namesReply: boolean;
  /** Its verb is one of telling or looking into things. */
  isPlain: boolean;
  /** Other values that the same clause accepts. */
  alternatives: Terms;
  /** "Include a table" leaves room for a list beside it. */
  isPartial: boolean;
}

/** Verbs that only say that something is told, looked into or shown, whatever the setting is then applied to. */
const PLAIN_ACTIONS = wordSet('explain address think start end search read make ask convert');
/** Any work takes these in, so naming one does not narrow a rule about effort or doubt. */
const GENERAL_OBJECTS: Record<string, ReadonlySet<string>> = {
  effort: wordSet('cite database result tool think decis conclusion search read question log'),
  'ask-first': wordSet('question ask reason sensibl proceed mean intent like'),
  tool: wordSet('tool call search run independ'),
  length: wordSet('explain'),
  tone: wordSet('explain'),
};

function settingOf(clause: Clause, word: Word, phrase: Phrase, force: Force): Setting | undefined {
  const choice = choiceOf(word.concept);
  if (!choice) return undefined;
  const isObject = clause.objects.includes(phrase);
  const isPlain =
    LIGHT_ACTIONS.has(clause.action) ||
    PLAIN_ACTIONS.has(clause.action) ||
    word === clause.verb ||
    clause.action === 'omit' ||
    choice.kind === 'tool' ||
    (choice.kind === 'effort' && clause.action === 'verify');
  const nouns = phrase.slice(0, phrase.findLastIndex((other) => other.pos === 'noun' && !isSetting(other)) + 1);
  const own = (isObject ? nouns : []).filter(
    (other) =>
      !isSetting(other) &&
      !(other.pos === 'adjective' && nouns.every((noun) => noun.pos !== 'noun' || !specific(termsOf([noun])).length)),
  );
  const others = isObject || clause.action === 'be' ? [] : clause.objects.flat().filter((other) => !isSetting(other));
  const about = [...clause.subject.filter((other) => !isSetting(other)), ...own, ...others];
  const general = GENERAL_OBJECTS[choice.kind];
  const terms = [...termsOf(about), ...(isPlain ? [] : [clause.action])];
  const settings = wordsOf(clause).filter(isSetting);
  const situation = situationOf(clause, [
    ...about,
    ...phrase.filter((other) => phrase.includes(word) && (isSetting(other) || !isObject)),
  ]);
  return {
    choice,
    word,
    force,
    subject:
      choice.kind === 'ask-first' && situation.terms.includes('unclear')
        ? []
        : specific(terms).filter((term) => !general?.has(term)),
    namesReply:
      namesReplies(wordsOf(clause)) ||
      (!isWholeText(specific(terms)) && clause.action === 'answer' && clause.objects.length > 0),
    isPlain,
    alternatives: termsOf(settings.filter((other) => other !== word)),
    isPartial:
      LAYOUT_PARTS.has(word.concept) &&
      /^(?:include|use|start|end)$/.test(clause.action) &&
      !clause.isExclusive &&
      about.length === 0,
    situation,
    filedUnder: force === 'must' || force === 'may' ? [choice.name] : [],
    seeks: force === 'may' ? [] : [choice.name],
  };
}

/** "Search every database" asks for thoroughness without saying so. */
function impliedEffort(clause: Clause): (Setting | undefined)[] {
  const object = clause.objects.find((words) => words.some(({ text }) => /^(?:every|all|entire|whole)$/.test(text)));
  const isResearch =
    /^(?:search|read)$/.test(clause.action) || (clause.action === 'use' && termsOf(object ?? []).join() === 'tool');
  if (!object || !isResearch || clause.force !== 'must' || clause.mood !== 'order') return [];
  const written = object.map((word) => word.written).join(' ');
  return [settingOf({ ...clause, isUniversal: true }, { ...conceptWord('thorough'), written }, object, 'must')];
}

function claimsOf(clause: Clause): Setting[] {
  if (clause.force === 'never' && clause.steps.some(({ role }) => role !== 'after')) return [];
  if (
    clause.mood === 'statement' &&
    clause.subject.length > 0 &&
    !clause.isUniversal &&
    !/^(?:be|use|write)$/.test(clause.action)
  )
    return [];
  // A fragment is a rule only if it holds nothing else: "Plain text only."
  if (clause.mood === 'fragment' && specific(termsOf(wordsOf(clause).filter((word) => !isSetting(word)))).length > 0)
    return [];
  if (
    clause.action === 'omit' &&
    !clause.objects.every((object) => isSetting(object.at(-1) ?? conceptWord('')) && termsOf(object).length === 1)
  )
    return [];
  const force = clause.action === 'omit' ? negate(clause.force) : clause.force;
  const adjuncts = clause.adjuncts
    .filter(({ role }) => role !== 'occasion' && role !== 'purpose')
    .map(({ words }) => words);
  const verb =
    clause.verb && (!LIGHT_ACTIONS.has(clause.verb.action) || /^(?:bold|bullet)/.test(clause.verb.text))
      ? [[clause.verb]]
      : [];
  const isCounted = (word: Word, phrase: Phrase) =>
    phrase.slice(0, phrase.indexOf(word)).some(({ amount }) => amount && (force === 'never' || amount.min <= 0));
  const hasAmount = wordsOf(clause).some(({ amount }) => amount);
  const chosen = [...verb, ...clause.objects, ...adjuncts].flatMap((phrase) =>
    phrase
      .filter(
        (word) =>
          isSetting(word) &&
          !isCounted(word, phrase) &&
          !(
            hasAmount &&
            /^(?:long|short|prose|spaces)$/.test(word.concept) &&
            (word.concept !== 'spaces' || force === 'never')
          ),
      )
      .map((word) => settingOf(clause, word, phrase, force)),
  );
  const lacking = clause.steps.filter(({ role }) => role === 'without' && force === 'must');
  const banned = lacking.flatMap(({ words }) =>
    words.filter(isSetting).map((word) => settingOf(clause, word, words, 'never')),
  );
  // In doubt, any asking is asking for clarification.
  const asks =
    clause.verb?.action === 'ask' &&
    !termsOf(wordsOf(clause)).includes('clarify') &&
    (situationOf(clause).terms.includes('unclear') ||
      termsOf(clause.objects.flat()).every((term) => term === 'user' || term === 'question'));
  const asking =
    asks && clause.verb
      ? [settingOf({ ...clause, objects: [], adjuncts: [] }, { ...clause.verb, concept: 'clarify' }, [], force)]
      : [];
  return [...chosen, ...banned, ...asking, ...impliedEffort(clause)].filter((setting) => setting !== undefined);
}

/** Whether a rule for everything the agent writes also governs this narrower subject. */
function governs(general: Setting, narrow: Setting): boolean {
  const isElsewhere = narrow.subject.some((term) => ELSEWHERE.has(term));
  if (narrowing(general.situation, narrow.situation).length > 0) return false;
  if (narrow.choice.kind === 'ask-first') return narrow.situation.terms.includes('unclear');
  if (narrow.choice.kind === 'effort') return narrow.isPlain && narrow.situation.isUniversal && !general.namesReply;
  if (isWholeText(narrow.subject) && !general.namesReply) return true;
  if (
    isElsewhere &&
    (general.situation.mentioned.has('reply') ||
      general.situation.mentioned.has('answer') ||
      !general.situation.isUniversal)
  )
    return false;
  if (general.force === 'never' || narrow.choice.kind === 'value') return true;
  if (general.situation.mentioned.has('answer') || general.situation.mentioned.has('reply'))
    return narrow.choice.kind === 'format' && general.situation.isUniversal && narrow.force !== 'never';
  return general.situation.isUniversal && narrow.force !== 'never';
}

function sameSubject(a: Setting, b: Setting): boolean {
  if (a.subject.length > 0 && b.subject.length > 0) return nested(a.subject, b.subject);
  if (a.subject.length === 0 && b.subject.length === 0) return true;
  const [general, narrow] = a.subject.length === 0 ? [a, b] : [b, a];
  return narrow.subject.some((term) => general.situation.terms.includes(term)) || governs(general, narrow);
}

function disagree(a: Setting, b: Setting): boolean {
  const [value, other] = [a.word.concept, b.word.concept];
  if (a.force === 'neednt') return b.force === 'must' && value === other && b.situation.isUniversal;
  if (a.force === 'never') {
    const isAllowance = b.force === 'may' && narrowing(a.situation, b.situation).length > 0;
    return (
      lineageOf(other).includes(value) &&
      !isAllowance &&
      (a.situation.exceptions.length === 0 || b.situation.isUniversal)
    );
  }
  if (!excludeEachOther(value, other) || a.alternatives.includes(other) || b.alternatives.includes(value)) return false;
  if (b.force === 'may' && narrowing(a.situation, b.situation).length > 0) return false;
  // "If they write in Spanish, answer in Spanish" is a case of mirroring.
  if ([value, other].includes('mirror') && [a, b].some(({ word, situation }) => situation.terms.includes(word.concept)))
    return false;
  return !((a.isPartial && LAYOUT_PARTS.has(other)) || (b.isPartial && LAYOUT_PARTS.has(value)));
}

export const choice: Comparer<Setting> = {
  claimsOf,
  compare(a, b) {
    if (!disagree(a, b) || !sameSubject(a, b) || !canMeet(a.situation, b.situation)) return undefined;
    const [one, other] = [quoted([a.word]), quoted([b.word])];
    const message =
      a.force === 'must'
        ? `They disagree on the ${a.choice.name}: ${one} against ${other}.`
        : `One sentence ${b.force === 'may' ? 'allows' : 'calls for'} ${other}, and the other rules ${a.word.concept === b.word.concept ? 'it' : one} out.`;
    return { kind: a.choice.kind, message };
  },
};
