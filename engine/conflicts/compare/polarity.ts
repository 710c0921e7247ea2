import type { Act } from '../claims/act.ts';
import { actsOf } from '../claims/acts.ts';
import { canMeet, narrowing } from '../claims/situation.ts';
import { isCharacter, isQuotedTerm, quoted, specific, withKinds } from '../claims/terms.ts';
import { conceptWord } from '../parse/clause.ts';
import {
  ANY_ACTION,
  coveredBy,
  GUARDING_ACTIONS,
  LIGHT_ACTIONS,
  PRESENTING_ACTIONS,
} from '../vocabulary/action-kinds.ts';
import { wordSet } from '../vocabulary/lexicon.ts';
import type { Clash, Comparer } from './comparer.ts';

const SHOWING = wordSet('show list display mention state discuss 显示 展示 列出');

function actionReaches(ban: Act, act: Act): boolean {
  // To list or describe tools is not to call them.
  if (ban.isTool && ban.head === 'tool')
    return act.isTool || isQuotedTerm(act.head) || (act.head === 'tool' && act.action === 'make');
  // Not making a booking rules out giving one, but not showing one.
  if (ban.action === 'make' && act.action === 'say' && SHOWING.has(act.verb)) return false;
  if (ban.action === act.action || coveredBy(ban.action).has(act.action)) return true;
  // "Never give refunds" reaches "refund the order".
  if ((LIGHT_ACTIONS.has(ban.action) || ban.action === 'send') && ban.core.includes(act.action)) return true;
  const isSweeping =
    ban.action === ANY_ACTION ||
    ((ban.action === 'use' || (ban.action === 'say' && !ban.involves.has('tool'))) && isQuotedTerm(ban.head));
  if (isSweeping) return !GUARDING_ACTIONS.has(act.action) || ban.head === 'web';
  // "Never apologise" reaches "start with an apology".
  const isPresented = LIGHT_ACTIONS.has(act.action) || PRESENTING_ACTIONS.has(act.action);
  return (
    isPresented &&
    !LIGHT_ACTIONS.has(ban.action) &&
    (isQuotedTerm(act.head) ? act.involves : withKinds([act.head])).has(ban.action)
  );
}

function objectReaches(ban: Act, act: Act): boolean {
  const wanted = isQuotedTerm(ban.head) && !ban.isTool ? [ban.head] : ban.core.filter((term) => term !== ban.action);
  if (wanted.some((term) => !act.involves.has(term) && !act.situation.mentioned.has(term))) {
    // "Log every request" takes in the kind of request that the ban picks out.
    return (
      act.coversAll && act.head === ban.head && act.core.every((term) => ban.involves.has(term) || term === act.action)
    );
  }
  if (wanted.length > 0 && !ban.hasNoun && act.hasNoun && !ban.isTopic) return false;
  if (
    wanted.length === 0 ||
    ban.isTopic ||
    (ban.action === ANY_ACTION && act.isTopic) ||
    isQuotedTerm(act.head) ||
    isQuotedTerm(ban.head)
  )
    return true;
  // An unlisted Chinese word is a run of characters, and has no head.
  if (wanted.length > 1 && wanted.some(isCharacter) && wanted.every((term) => act.involves.has(term))) return true;
  if (ban.action === 'change' && act.situation.place.includes(ban.head)) return true;
  // Otherwise the banned word must be what the act is about: "price" is not what "the price list's owner" gives.
  const things = wanted.filter((term) => term !== act.action);
  return things.length === 0 || things.some((term) => withKinds([act.head]).has(term)) || ban.core.includes(act.head);
}

function breaks(act: Act, ban: Act): boolean {
  if (!actionReaches(ban, act) || !objectReaches(ban, act) || !canMeet(ban.situation, act.situation)) return false;
  if (!ban.manner.every((term) => act.situation.mentioned.has(term))) return false;
  if (ban.force === 'neednt')
    return act.force === 'must' && act.situation.isUniversal && narrowing(act.situation, ban.situation).length === 0;
  // "Only when C" leaves the act open, so only a rule that demands it regardless is at odds with it.
  if (ban.situation.exceptions.length > 0 && !act.situation.isUniversal) return false;
  const actIsNarrower = act.core.some((term) => !ban.situation.mentioned.has(term) && term !== act.action);
  if (narrowing(ban.situation, act.situation).length === 0) return true;
  const isAvoidable = specific(ban.situation.recipient).some((term) => !act.situation.mentioned.has(term));
  return act.force === 'must' && !actIsNarrower && (act.situation.isUniversal || !isAvoidable);
}

function everyToolAgainstBan(every: Act, ban: Act): Clash | undefined {
  const hasException = ban.situation.overrides || every.situation.overrides || every.situation.exceptions.length > 0;
  if (every.core.length > 1 || hasException) return undefined;
  return { kind: 'tool', message: `One sentence calls for every tool, and the other restricts ${quoted(ban.words)}.` };
}

export const polarity: Comparer<Act> = {
  claimsOf: actsOf,
  compare(seeker, found) {
    if (seeker.force === 'must' && found.force === 'never') return everyToolAgainstBan(seeker, found);
    if (seeker.force === 'must' || seeker.force === 'may' || !breaks(found, seeker)) return undefined;
    const verb = found.force === 'may' ? 'allows' : 'calls for';
    const [wanted, banned] = [found, seeker].map(({ words, head }) =>
      quoted(words.length > 0 ? words : [conceptWord(head)]),
    );
    const isSameThing = seeker.head === found.head && seeker.core.length <= found.core.length;
    const stance = seeker.force === 'neednt' ? 'waives it' : isSameThing ? 'rules it out' : `rules out ${banned}`;
    const isNarrowBan = narrowing(seeker.situation, found.situation).length > 0;
    return {
      needsTwoAuthors: !found.situation.isUniversal && (isNarrowBan || seeker.isImplied || found.isImplied),
      kind: found.isTool ? 'tool' : isQuotedTerm(seeker.head) ? 'keyword' : 'polarity',
      message: `One sentence ${verb} ${wanted}, and the other ${stance}.`,
    };
  },
};
