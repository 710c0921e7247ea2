import { isQuotedTerm, speaksOfExcess, speaksOfRepeating } from '../../claims/terms.ts';
import { wordsOf } from '../../parse/assemble.ts';
import { coveredBy, GUARDING_ACTIONS, LIGHT_ACTIONS, PRESENTING_ACTIONS } from '../../vocabulary/action-kinds.ts';
import { covers, isAmong, isBan, isTopical, sizeOf, type Term } from '../gist.ts';
import type { Stance } from '../stances.ts';
import { type Opposition, said } from './opposition.ts';

/** A limit, a format, "anything else" and "a fund that is not listed" each leave the thing itself allowed. */
function bansOutright({ clause, settings: forms }: Stance): boolean {
  const words = wordsOf(clause);
  const isPartial = words.some(({ text, amount }) => amount ?? /^(?:other|another|else|not|其[他它])$/.test(text));
  return forms.length === 0 && !isPartial && !speaksOfExcess(words) && !speaksOfRepeating(clause);
}

export function bans(ban: Stance, act: Stance): Opposition[] {
  if (!bansOutright(ban) || act.clause.mood === 'fragment') return [];
  const isActedOn = ({ role }: Term) => role === 'verb' || role === 'thing' || role === 'step';
  const banned = ban.topic.filter((term) => term.wish === 'unwanted' && isActedOn(term));
  // "If they ask for the odds, tell them" gives the odds.
  const isAsked = act.terms.some(({ role, word }) => role === 'case' && word.action === 'ask');
  const wanted = act.terms.filter(
    ({ wish, role }) => wish === 'wanted' || (isAsked && role === 'case' && !isBan(act.clause)),
  );
  // A ban on a word reaches a phrase that holds it. A ban on an act does not reach a report of it.
  const reachable = (term: Term) => wanted.filter(({ word }) => word.value !== 'quotation' || term.word.value);
  const hit = banned.filter((term) => reachable(term).some((other) => covers(term, other)));
  if (sizeOf(hit) < 1) return [];
  const [verb, other] = [ban.clause.action, act.clause.action];
  const isGuarding = GUARDING_ACTIONS.has(other) && verb !== other;
  const isVerbHit = hit.some(({ role }) => role === 'verb');
  if (isGuarding && !isVerbHit && !hit.some(({ word }) => word.value)) return [];
  const isOfTool = hit.some(({ keys }) => keys.includes('tool'));
  // A tool can be called without being mentioned.
  if (verb === 'say' && isOfTool) return [];
  const isSpeech = (action: string) => LIGHT_ACTIONS.has(action) || PRESENTING_ACTIONS.has(action);
  const isQuotation = hit.some(({ word }) => isQuotedTerm(word.concept));
  const isOtherQuotation = !isQuotation && banned.some(({ word }) => word.value === 'quotation');
  if (isOtherQuotation) return [];
  const head = banned.findLast(({ role }) => role === 'thing');
  return [
    {
      family: 'ban',
      kind: isOfTool ? 'tool' : isQuotation ? 'keyword' : 'polarity',
      message: () =>
        `One sentence calls for ${said(wanted.filter((term) => isAmong(term, hit)))}, and the other rules it out.`,
      cues: [],
      signs: {
        'all wanted': hit.length === banned.length,
        'all mentioned': banned.every((term) => isAmong(term, act.context)),
        'head wanted': head !== undefined && hit.includes(head),
        'verb wanted': isVerbHit,
        'same verb': verb === other || coveredBy(verb).has(other),
        'both speech': isSpeech(verb) && isSpeech(other),
        guarding: isGuarding,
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
