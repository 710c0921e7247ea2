import { isCount, isLength } from '../claims/bounds.ts';
import { areApart } from '../claims/situation.ts';
import { isQuotedTerm, quoted, speaksOfExcess, speaksOfRepeating } from '../claims/terms.ts';
import { overlap } from '../parse/amounts.ts';
import { wordsOf } from '../parse/assemble.ts';
import { atRateOf, cannotBothHold, fitsInside } from '../compare/quantity.ts';
import { coveredBy, GUARDING_ACTIONS, LIGHT_ACTIONS, PRESENTING_ACTIONS } from '../vocabulary/action-kinds.ts';
import { choiceOf, excludeEachOther, lineageOf } from '../vocabulary/lexicon.ts';
import { areAlike, isAmong, isBan, isTopical, sizeOf, type Term } from './gist.ts';
import type { Leaning, Stance } from './stances.ts';

/** Signs that hold, by name. */
export type Signs = Record<string, boolean>;

/** Two clauses pull opposite ways. Whether they are about the same thing is still to be weighed. */
export interface Opposition {
  family: 'setting' | 'amount' | 'consent' | 'effort' | 'ban' | 'order' | 'value';
  kind: string;
  message: () => string;
  /** The words that are opposed, which are no part of the topic. */
  cues: Term[];
  signs: Signs;
}

const said = (terms: Term[]) => quoted(terms.map(({ word }) => word));
const concepts = (terms: Term[]) => terms.map(({ word }) => word.concept);

function settings(a: Stance, b: Stance): Opposition[] {
  return a.settings.flatMap((one) =>
    b.settings.flatMap((other): Opposition[] => {
      const [value, rival] = [one.word.concept, other.word.concept];
      const isBanned = one.wish === 'unwanted' && lineageOf(rival).includes(value);
      const choice = choiceOf(value);
      if (
        !choice ||
        other.wish !== 'wanted' ||
        !(isBanned || (one.wish === 'wanted' && excludeEachOther(value, rival)))
      )
        return [];
      const wants = ({ context }: Stance, concept: string) =>
        context.some(({ word, wish }) => word.concept === concept && wish !== 'unwanted');
      return [
        {
          family: 'setting',
          kind: choice.kind,
          message: () =>
            isBanned
              ? `One sentence calls for ${said([other])}, and the other rules ${said([one])} out.`
              : `They disagree on the ${choice.name}: ${said([one])} against ${said([other])}.`,
          cues: [one, other],
          signs: {
            [`of ${choice.kind}`]: true,
            banned: isBanned,
            'both chosen': one.isChosen && other.isChosen,
            'also accepted': wants(a, rival) || (!isBanned && wants(b, value)),
          },
        },
      ];
    }),
  );
}

function amounts(a: Stance, b: Stance): Opposition[] {
  return a.bounds.flatMap((one) =>
    b.bounds.flatMap((other): Opposition[] => {
      const [own, others] = [atRateOf(other, one), other.amount];
      const isTally = (dimension: string) =>
        (isCount(dimension) && !isLength(dimension)) || /^(?:number|times|people)$/.test(dimension);
      const isOtherCount = own.dimension !== others.dimension && isTally(own.dimension) && isTally(others.dimension);
      if (!cannotBothHold(isOtherCount ? { ...own, dimension: others.dimension } : own, others)) return [];
      if (own.dimension === 'question' && one.action && other.action && one.action !== other.action) return [];
      if ((one.isVague && other.isVague) || fitsInside(one, other) || fitsInside(other, one)) return [];
      const smaller =
        own.dimension === others.dimension && own.max < others.min
          ? one
          : own.max === Infinity || others.min <= 0
            ? other
            : one;
      return [
        {
          family: 'amount',
          kind: one.isVague || other.isVague ? 'length' : 'quantity',
          message: () =>
            `One sentence says “${one.amount.text}” and the other “${other.amount.text}”; nothing meets both.`,
          cues: [],
          signs: {
            'other count': isOtherCount,
            'named counts': isOtherCount && isCount(own.dimension) && isCount(others.dimension),
            length: isLength(own.dimension),
            'both bare': own.isBare && others.isBare,
            'neither bare': !own.isBare && !others.isBare,
            'other rate': one.per.join() !== other.per.join(),
            'cap on the whole': smaller.subject.length === 0,
            'could select': own.canSelect && others.canSelect,
          },
        },
      ];
    }),
  );
}

function leanings(family: 'consent' | 'effort', more: Leaning, less: Leaning): Opposition[] {
  const [careful, hasty] = [more.more, less.less];
  if (careful.length === 0 || hasty.length === 0) return [];
  const has = (terms: Term[], ...wanted: string[]) => concepts(terms).some((concept) => wanted.includes(concept));
  const isAsking = has(careful, 'ask', 'clarify', 'question', 'assume');
  return [
    {
      family,
      kind: family === 'effort' ? family : isAsking ? 'ask-first' : 'approval',
      message: () =>
        family === 'effort'
          ? 'One sentence asks for more work than the other allows.'
          : `One sentence ${isAsking ? 'asks first' : 'waits for approval'}, and the other goes ahead.`,
      cues: [...careful, ...hasty],
      signs: {
        'plain demand': has(careful, 'approval', 'approve', 'confirm', 'clarify', 'thorough'),
        'plain waiver': has(hasty, 'approval', 'approve', 'confirm', 'clarify', 'quick'),
        'only haste': concepts(hasty).every((concept) => concept === 'immediately' || concept === 'stop'),
        asking: isAsking,
        'same manner': family === 'consent' && isAsking === has(hasty, 'ask', 'clarify', 'question', 'assume'),
        'mixed leaning': more.less.length + less.more.length > 0,
      },
    },
  ];
}

/** A limit, a format, "anything else" and "a fund that is not listed" each leave the thing itself allowed. */
function bansOutright({ clause, settings: forms }: Stance): boolean {
  const words = wordsOf(clause);
  const isPartial = words.some(({ text, amount }) => amount ?? /^(?:other|else|not|其)$/.test(text));
  return !forms.some(({ isChosen }) => isChosen) && !isPartial && !speaksOfExcess(words) && !speaksOfRepeating(clause);
}

function bans(ban: Stance, act: Stance): Opposition[] {
  if (!bansOutright(ban)) return [];
  const isActedOn = ({ role }: Term) => role === 'verb' || role === 'thing' || role === 'step';
  const banned = ban.topic.filter((term) => term.wish === 'unwanted' && isActedOn(term));
  // "If they ask for the odds, tell them" gives the odds.
  const isAsked = act.terms.some(({ role, word }) => role === 'case' && word.action === 'ask');
  const wanted = act.terms.filter(
    ({ wish, role }) => wish === 'wanted' || (isAsked && role === 'case' && !isBan(act.clause)),
  );
  // A ban on a word reaches a phrase that holds it. A ban on an act does not reach a report of it.
  const reachable = (term: Term) => wanted.filter(({ word }) => word.value !== 'quotation' || term.word.value);
  const hit = banned.filter((term) => isAmong(term, reachable(term)));
  if (sizeOf(hit) < 1) return [];
  const [verb, other] = [ban.clause.action, act.clause.action];
  if (
    GUARDING_ACTIONS.has(other) &&
    verb !== other &&
    !hit.some(({ role }) => role === 'verb') &&
    !hit.some(({ word }) => word.value)
  )
    return [];
  const isSpeech = (action: string) => LIGHT_ACTIONS.has(action) || PRESENTING_ACTIONS.has(action);
  const isQuotation = hit.some(({ word }) => isQuotedTerm(word.concept));
  const isOtherQuotation = !isQuotation && banned.some(({ word }) => word.value === 'quotation');
  if (isOtherQuotation) return [];
  const head = banned.findLast(({ role }) => role === 'thing');
  return [
    {
      family: 'ban',
      kind: isQuotation ? 'keyword' : 'polarity',
      message: () =>
        `One sentence calls for ${said(wanted.filter((term) => isAmong(term, hit)))}, and the other rules it out.`,
      cues: [],
      signs: {
        'all wanted': hit.length === banned.length,
        'all mentioned': banned.every((term) => isAmong(term, act.context)),
        'head wanted': head !== undefined && hit.includes(head),
        'verb wanted': hit.some(({ role }) => role === 'verb'),
        'same verb': verb === other || coveredBy(verb).has(other),
        'both speech': isSpeech(verb) && isSpeech(other),
        guarding: GUARDING_ACTIONS.has(other) && verb !== other,
        quotation: isQuotation,
        asked: isAsked,
        tool: hit.some(({ word }) => word.concept === 'tool' || word.value === 'code'),
        'side ban': !isBan(ban.clause),
        'wanted by both': ban.context.some((term) => term.wish === 'wanted' && isTopical(term) && isAmong(term, hit)),
        'both ban': act.context.some((term) => term.wish === 'unwanted' && isAmong(term, hit)),
      },
    },
  ];
}

function orders(a: Stance, b: Stance): Opposition[] {
  const own = (terms: Term[], others: Term[]) => terms.filter((term) => !isAmong(term, others));
  const common = (terms: Term[], others: Term[]) => sizeOf(terms.filter((term) => isAmong(term, others)));
  return a.sequences.flatMap(([aFirst, aThen]) =>
    b.sequences.flatMap(([bFirst, bThen]): Opposition[] => {
      const [first, then, otherFirst, otherThen] = [
        own(aFirst, aThen),
        own(aThen, aFirst),
        own(bFirst, bThen),
        own(bThen, bFirst),
      ];
      const crossed = [common(first, otherThen), common(then, otherFirst)];
      const straight = common(first, otherFirst) + common(then, otherThen);
      if (Math.max(...crossed) <= straight) return [];
      return [
        {
          family: 'order',
          kind: 'order',
          message: () => `One sentence puts ${said(aFirst)} before ${said(aThen)}, and the other after it.`,
          cues: [],
          signs: { 'both crossed': Math.min(...crossed) > 0, 'partly straight': straight > 0 },
        },
      ];
    }),
  );
}

function edges(a: Stance, b: Stance): Opposition[] {
  const at = ({ assignments }: Stance, slot: string) => assignments.find((assignment) => assignment.slot === slot);
  const [first, last, alsoFirst] = [at(a, 'beginning'), at(b, 'ending'), at(b, 'beginning')];
  if (!first) return [];
  const placed = a.topic.filter(({ word }) => first.value.includes(word));
  const isLater = b.sequences.some(([earlier, then]) =>
    placed.some((term) => isAmong(term, then) && !isAmong(term, earlier)),
  );
  const isIn = (value: typeof first.value) =>
    b.topic.some((term) => value.includes(term.word) && isAmong(term, placed));
  if (isLater || (last && isIn(last.value)))
    return [
      {
        family: 'order',
        kind: 'order',
        message: () => `One sentence puts ${quoted(first.value)} first, and the other later.`,
        cues: a.terms.concat(b.terms).filter(({ word }) => /^(?:start|end|beginning|ending)$/.test(word.concept)),
        signs: { 'first and later': true },
      },
    ];
  if (!alsoFirst || isIn(alsoFirst.value)) return [];
  const cues = a.terms
    .concat(b.terms)
    .filter(({ word }) => first.value.includes(word) || alsoFirst.value.includes(word));
  return [
    {
      family: 'order',
      kind: 'order',
      message: () =>
        `They give different values for the beginning: ${quoted(first.value)} and ${quoted(alsoFirst.value)}.`,
      cues,
      signs: { 'two firsts': true },
    },
  ];
}

function values(a: Stance, b: Stance): Opposition[] {
  const own = (stance: Stance, other: Stance) =>
    stance.topic.filter(
      (term) =>
        term.word.value &&
        term.wish === 'wanted' &&
        !other.context.some((each) => each.word.concept === term.word.concept),
    );
  const [left, right] = [own(a, b), own(b, a)];
  const one = left.findLast(({ word }) => right.some((other) => other.word.value === word.value));
  const other = right.findLast(({ word }) => word.value === one?.word.value);
  if (!one || !other || (areAlike(one, other) && one.word.value === 'name')) return [];
  return [
    {
      family: 'value',
      kind: 'value',
      message: () => `They give different values for the same thing: ${said([one])} and ${said([other])}.`,
      cues: [...left, ...right].filter((term) =>
        [one, other].some((chosen) => term === chosen || term === chosen.before),
      ),
      signs: {
        [`of ${one.word.value}`]: true,
        'same role': one.role === other.role,
        'more values': sizeOf(left) > 1 && sizeOf(right) > 1,
        'describes a noun': one.after !== undefined || other.after !== undefined,
      },
    },
  ];
}

function haveOtherRanges(a: Stance, b: Stance): boolean {
  const rangesOf = ({ clause }: Stance) => wordsOf(clause).flatMap(({ amount }) => amount ?? []);
  return rangesOf(a).some((one) =>
    rangesOf(b).some((other) => one.dimension === other.dimension && !overlap(one, other)),
  );
}

/** Not symmetric: call it both ways round. */
export function oppositionsOf(a: Stance, b: Stance): Opposition[] {
  // Two orders of the same steps lie on either side of one event, and clash all the same.
  if (areApart(a.situation, b.situation)) return a.situation.overrides || b.situation.overrides ? [] : orders(a, b);
  return [
    ...amounts(a, b),
    ...(haveOtherRanges(a, b) ? [] : leanings('consent', a.consent, b.consent)),
    ...settings(a, b),
    ...leanings('effort', a.effort, b.effort),
    ...orders(a, b),
    ...edges(a, b),
    ...values(a, b),
    ...bans(a, b),
  ];
}
