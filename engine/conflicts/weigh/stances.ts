import { assignmentsOf, type Assignment } from '../claims/assignments.ts';
import { type Bound, boundsOf } from '../claims/bounds.ts';
import { isChosen } from '../claims/senses.ts';
import { actionWords } from '../claims/sequences.ts';
import { type Situation, situationOf } from '../claims/situation.ts';
import { isSetting } from '../claims/terms.ts';
import { wordsOf } from '../parse/assemble.ts';
import type { Clause, Phrase } from '../parse/clause.ts';
import { PEOPLE } from '../vocabulary/kinds.ts';
import { choiceOf, wordSet } from '../vocabulary/lexicon.ts';
import { gistOf, isBan, isTopical, type Term } from './gist.ts';

/** The words of a clause that lean one way on a scale, and those that lean the other. */
export interface Leaning {
  more: Term[];
  less: Term[];
}

/** Everything in one clause that another could be opposed to. */
export interface Stance {
  clause: Clause;
  terms: Term[];
  topic: Term[];
  /** The terms of the whole sentence. */
  context: Term[];
  situation: Situation;
  settings: Term[];
  bounds: Bound[];
  assignments: Assignment[];
  consent: Leaning;
  effort: Leaning;
  sequences: [first: Term[], then: Term[]][];
}

/** A longer sentence shares words with too much by chance. */
const MAX_TERMS = 24;

const CONSENTING = wordSet('approval approve confirm clarify agre');
const CONSULTING = wordSet('ask question wait hold contact read verify sign escalate');
const GOING_AHEAD = wordSet('automatically immediately assume');
const LABOURING = wordSet('verify search read think reasoning cause');
const HURRYING = wordSet('quick immediately stop');
const EDGES = wordSet('start end beginning ending');
const WHOLLY = wordSet('every all each entire whole full');

/** To want care, or to rule haste out, leans one way. The reverse leans the other. */
function leaningOf(terms: Term[], isCareful: (term: Term) => boolean, isHasty: (term: Term) => boolean): Leaning {
  return {
    more: terms.filter((term) =>
      term.wish === 'wanted' ? isCareful(term) : term.wish === 'unwanted' && isHasty(term),
    ),
    less: terms.filter((term) =>
      term.wish === 'wanted' ? isHasty(term) : term.wish === 'unwanted' && isCareful(term),
    ),
  };
}

function consentOf(clause: Clause, terms: Term[]): Leaning {
  const isInDoubt =
    terms.some(({ word }) => word.concept === 'unclear') ||
    wordsOf(clause).some(({ text }) => /^(?:first|先)$/.test(text));
  const hasPerson = terms.some(({ word }) => PEOPLE.has(word.concept));
  const isConsent = ({ word: { concept, text }, after }: Term) =>
    (CONSENTING.has(concept) && !(text.endsWith('ed') && after)) ||
    (CONSULTING.has(concept) &&
      (concept === 'ask' || concept === 'wait' || concept === 'question' || hasPerson || clause.steps.length > 0));
  const isFirst = ({ word, role }: Term) =>
    CONSENTING.has(word.concept) ||
    role === 'step' ||
    role === 'exception' ||
    clause.steps.length > 0 ||
    (role === 'verb' && word.concept === 'ask' && isInDoubt);
  return leaningOf(
    terms,
    (term) => isConsent(term) && (term.wish === 'unwanted' || isFirst(term)),
    ({ word }) => GOING_AHEAD.has(word.concept),
  );
}

function effortOf(clause: Clause, terms: Term[]): Leaning {
  const isWhole = wordsOf(clause).some(({ text, amount }) => WHOLLY.has(text) || (amount?.min ?? 0) > 1);
  const isLabour = ({ word, role, wish }: Term) =>
    word.concept === 'thorough' ||
    (LABOURING.has(word.concept) &&
      role === 'verb' &&
      (wish === 'unwanted' || isWhole || clause.steps.some((step) => step.role === 'until')));
  return leaningOf(terms, isLabour, ({ word }) => HURRYING.has(word.concept));
}

function sequencesIn(clause: Clause, terms: Term[], context: Term[]): Stance['sequences'] {
  const isStep = ({ word }: Term) => word.concept !== 'user' && !EDGES.has(word.concept);
  const termsFor = (words: Phrase) =>
    context.filter((term) => isStep(term) && words.some(({ written }) => written === term.word.written));
  const own = termsFor(actionWords(clause));
  const others = context.filter((term) => isStep(term) && term.role !== 'case' && !terms.includes(term));
  const words = wordsOf(clause);
  if (clause.steps.length === 0 && others.length > 0 && !isBan(clause)) {
    if (words.some(({ concept, text }) => concept === 'ending' || text === 'last')) return [[others, own]];
    if (words.some(({ concept, text }) => concept === 'beginning' || text === 'first')) return [[own, others]];
  }
  return clause.steps.flatMap(({ role, words: step }): Stance['sequences'] => {
    const other = termsFor(step);
    if (role === 'without' || role === 'until')
      return isBan(clause) || /wait|hold/.test(clause.action) ? [[other, own]] : [];
    return [(role === 'before') === (clause.force === 'never') ? [other, own] : [own, other]];
  });
}

export function stancesOf(clauses: Clause[]): Stance[] {
  // "Readers usually skim" reports a habit, and wants nothing.
  if (clauses.some(({ mood, isHedged }) => mood === 'statement' && isHedged)) return [];
  const gists = clauses.map(gistOf);
  const context = gists.flat();
  if (context.length > MAX_TERMS) return [];
  return clauses.map((clause, index) => {
    const terms = gists[index] ?? [];
    const phrases = [...clause.objects, ...clause.adjuncts.map(({ words }) => words)];
    const settings = terms.filter(({ word, wish }) => isSetting(word) && wish !== 'neither');
    return {
      clause,
      terms,
      topic: terms.filter(isTopical),
      context,
      situation: situationOf(clause),
      settings: settings.filter(({ word, role, wish, after }) => {
        if (choiceOf(word.concept)?.kind === 'language' && (role === 'recipient' || (after && isTopical(after))))
          return false;
        const phrase = phrases.find((words) => words.includes(word));
        return phrase
          ? isChosen(word, phrase, clause)
          : (role === 'step' && wish === 'unwanted') || (role === 'verb' && clause.mood === 'order');
      }),
      bounds: boundsOf(clause),
      assignments: assignmentsOf(clause),
      consent: consentOf(clause, terms),
      effort: effortOf(clause, terms),
      sequences: sequencesIn(clause, terms, context),
    };
  });
}
