import { areDisjoint } from '../../parse/amounts.ts';
import { wordsOf } from '../../parse/assemble.ts';
import type { Term } from '../gist.ts';
import type { Leaning, Stance } from '../stances.ts';
import type { Opposition } from './opposition.ts';

const concepts = (terms: Term[]) => terms.map(({ word }) => word.concept);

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

const amountsIn = ({ clause }: Stance) => wordsOf(clause).flatMap(({ amount }) => amount ?? []);

export function consents(a: Stance, b: Stance): Opposition[] {
  // "Ask rather than guess" does not go ahead, "at most ten questions" still asks, and a draft has not gone out.
  const isWantedToo = ({ word }: Term) =>
    b.context.some((term) => term.wish === 'wanted' && term.word.concept === word.concept);
  const isLimit = b.bounds.some(({ amount }) => amount.dimension === 'question');
  const isMixed = b.consent.less.some((term) => term.wish === 'unwanted' && isWantedToo(term));
  const isDraft =
    b.context.some(({ word }) => /^(?:drafts?|起草|草稿)$/.test(word.text)) &&
    a.clause.steps.length > 0 &&
    !/send|publish/.test(b.clause.action);
  return isLimit || isMixed || isDraft || areDisjoint(amountsIn(a), amountsIn(b))
    ? []
    : leanings('consent', a.consent, b.consent);
}

export function efforts(a: Stance, b: Stance): Opposition[] {
  return leanings('effort', a.effort, b.effort);
}
