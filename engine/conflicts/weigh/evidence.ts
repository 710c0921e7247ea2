import { canMeet } from '../claims/situation.ts';
import { isSetting, isWholeText, speaksOfRepeating } from '../claims/terms.ts';
import { wordsOf } from '../parse/assemble.ts';
import { ELSEWHERE, PEOPLE } from '../vocabulary/kinds.ts';
import { areAlike, isAmong, isTopical, sizeOf, type Term } from './gist.ts';
import type { Opposition, Signs } from './oppositions/opposition.ts';
import type { Stance } from './stances.ts';

interface Side {
  stance: Stance;
  shared: Term[];
  /** What it names and the other sentence does not. */
  own: Term[];
  /** How many words its whole sentence adds. */
  inSentence: number;
}

function sideOf(stance: Stance, other: Stance, cues: Term[]): Side {
  const topic = stance.topic.filter((term) => !cues.some(({ word }) => word === term.word));
  const context = other.context.filter((term) => !cues.includes(term) || !term.word.value);
  const shared = topic.filter((term) => isAmong(term, context));
  const added = stance.context.filter(
    (term) => isTopical(term) && !cues.includes(term) && !isAmong(term, other.context),
  );
  return { stance, shared, own: topic.filter((term) => !shared.includes(term)), inSentence: sizeOf(added) };
}

/** "Email reminders" against "SMS reminders": one word is shared, and its neighbours on one side are not. */
function contrasts(a: Side, b: Side, neighbour: 'before' | 'after'): boolean {
  const isBesideOwn = (term: Term, { own }: Side) => own.some((each) => each === term[neighbour]);
  return a.stance.terms.some(
    (one) => isBesideOwn(one, a) && b.stance.terms.some((other) => isBesideOwn(other, b) && areAlike(one, other)),
  );
}

function topicSigns(a: Side, b: Side): Signs {
  const [wide, narrow] = sizeOf(a.own) <= sizeOf(b.own) ? [a, b] : [b, a];
  const shared = Math.max(sizeOf(a.shared), sizeOf(b.shared));
  const both = (test: (term: Term) => boolean) => a.own.some(test) && b.own.some(test);
  const isGeneral = shared === 0 && wide.own.length === 0;
  return {
    'shares 1': shared >= 1,
    'shares 2': shared >= 2,
    'shares 3': shared >= 3,
    'each adds some': sizeOf(wide.own) > 0,
    'each adds over 1': sizeOf(wide.own) > 1,
    'each adds over 2': sizeOf(wide.own) > 2,
    'one adds over 1': sizeOf(narrow.own) > 1,
    'one adds over 3': sizeOf(narrow.own) > 3,
    'mostly shared': shared > sizeOf(wide.own) * 2,
    'mostly own': shared * 2 < sizeOf(wide.own),
    'sentences each add': Math.min(a.inSentence, b.inSentence) >= 1,
    'sentences each add over 2': Math.min(a.inSentence, b.inSentence) > 2,
    'adds a modifier': [a, b].every(({ own }) => own.some(({ after }) => after !== undefined)),
    'narrower is universal': narrow.stance.clause.isUniversal && narrow.own.length > 0,
    'one is general': isGeneral,
    'wider is universal': wide.stance.clause.isUniversal,
    'wider is a whole text': wide.own.length > 0 && isWholeText(wide.own.map(({ word }) => word.concept)),
    'wider has a case': wide.own.some(({ role }) => role === 'case'),
    'own cases': both(({ role }) => role === 'case'),
    'own things': both(({ role }) => role === 'thing'),
    'own verbs': both(({ role }) => role === 'verb'),
    'own people': both(({ role, word }) => role === 'recipient' || PEOPLE.has(word.concept)),
    'own names': both(({ word }) => word.value !== undefined),
    'shared verb': a.shared.some(({ role }) => role === 'verb') || b.shared.some(({ role }) => role === 'verb'),
    'other modifiers': contrasts(a, b, 'before'),
    'other heads': contrasts(a, b, 'after'),
    'goes elsewhere': [...a.own, ...b.own].some(({ word }) => ELSEWHERE.has(word.concept)),
    'opposite term': [...a.own, ...b.own].some(({ word }) => word.concept.startsWith('!')),
  };
}

const isChinese = ({ context }: Stance) => context.some(({ word }) => /\p{sc=Han}/u.test(word.text));

function grammarSigns(a: Stance, b: Stance): Signs {
  const either = (test: (stance: Stance) => boolean) => test(a) || test(b);
  return {
    'cases meet': canMeet(a.situation, b.situation),
    universal: either(({ clause }) => clause.isUniversal),
    exclusive: either(({ clause }) => clause.isExclusive),
    exception: either(({ context }) => context.some(({ role, wish }) => role === 'exception' && wish === 'neither')),
    'ban with exception': either(({ clause }) => clause.exceptions.length > 0),
    hedged: either(({ clause }) => clause.isHedged),
    allowed: either(({ clause }) => clause.force === 'may'),
    waived: either(({ clause }) => clause.force === 'neednt'),
    statement: either(({ clause }) => clause.mood === 'statement'),
    fragment: either(({ clause }) => clause.mood === 'fragment'),
    'about people': either(({ clause }) => clause.subject.some(({ concept }) => PEOPLE.has(concept))),
    repeating: either(({ clause }) => speaksOfRepeating(clause)),
    'of the others': either(({ clause }) =>
      wordsOf(clause).some(({ text }) => /^(?:other|else|remaining|其[他它])$/.test(text)),
    ),
    'both ban something': a.context.some(
      (one) => one.wish === 'unwanted' && b.context.some((other) => other.wish === 'unwanted' && areAlike(one, other)),
    ),
    'agree on a setting': a.context.some(
      (one) =>
        isSetting(one.word) &&
        b.context.some((other) => other.wish === one.wish && other.word.concept === one.word.concept),
    ),
    'both have ranges': a.situation.ranges.length > 0 && b.situation.ranges.length > 0,
    'long sentence': either(({ context }) => sizeOf(context) > 11),
    'very long sentence': either(({ context }) => sizeOf(context) > 16),
    'both have a case': [a, b].every(({ clause }) => clause.conditions.length + clause.steps.length > 0),
    'two scripts': isChinese(a) !== isChinese(b),
    'both conditional': a.clause.conditions.length > 0 && b.clause.conditions.length > 0,
    chinese: either(isChinese),
  };
}

/** The names of the signs that speak for or against this opposition being a conflict. */
export function evidenceFor({ family, cues, signs }: Opposition, a: Stance, b: Stance): string[] {
  const holding = (all: Signs) => Object.keys(all).filter((name) => all[name]);
  const general = holding({ ...topicSigns(sideOf(a, b, cues), sideOf(b, a, cues)), ...grammarSigns(a, b) });
  return [family, ...general, ...[...holding(signs), ...general].map((name) => `${family}: ${name}`)];
}
