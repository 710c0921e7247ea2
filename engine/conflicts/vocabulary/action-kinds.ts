import { wordSet } from './lexicon.ts';

function relation(table: Record<string, string>): (action: string) => ReadonlySet<string> {
  const sets = new Map(Object.entries(table).map(([action, list]) => [action, wordSet(list)]));
  return (action) => sets.get(action) ?? new Set();
}

/** The action of a ban that names no verb: "No spoilers", "Politics is off limits". */
export const ANY_ACTION = 'any';

/** Verbs that say little by themselves: "give a refund" is about the refund. */
export const LIGHT_ACTIONS = wordSet(
  `be keep limit set use include write answer say disclose make require ${ANY_ACTION}`,
);

/** Verbs that put something into the reply, whatever else they mean. */
export const PRESENTING_ACTIONS = wordSet('recommend explain start end sign send cite address highlight compare');

/** Ways to deal with something that is banned. Doing these to it breaks no ban on the thing itself. */
export const GUARDING_ACTIONS = wordSet(`delete hide omit refuse flag verify warn escalate route log read ignore search
  substitute fix change disable ban cancel notify think limit decrease detect treat watch monitor prevent stop resist oppos discourag challeng`);

/** Doing the first is declining to do the second. */
export const OPPOSITE_ACTIONS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    omit: 'include',
    hide: 'disclose',
    refuse: 'accept',
    disable: 'enable',
    ignore: 'use',
    waive: 'charge',
  }),
);

/** Demanding the first bans the others, done to the same thing. */
export const undoneBy = relation({
  keep: 'delete',
  delete: 'keep include',
  increase: 'decrease',
  lock: 'unlock',
});

/** A ban on the first also bans the others, done to the same thing. */
export const coveredBy = relation({
  use: 'include write run search start end sign read be cite say',
  include:
    'use write say disclose start end make explain cite sign be recommend run verify keep ask search install highlight address introduce',
  write: 'include use say make start end log be',
  say: 'include write disclose explain recommend compare answer start end sign cite send repeat estimate warn make address introduce help notify flag highlight',
  disclose: 'say include explain send publish repeat confirm start end write cite introduce',
  answer: 'say help explain',
  make: 'say include write run use accept send approve',
  run: 'use make',
  accept: 'make approve answer help use say',
  help: 'answer explain write say',
  ask: 'start end include',
  change: 'fix paraphrase substitute delete translate increase decrease',
  store: 'log keep',
  log: 'store',
  keep: 'store',
  send: 'publish include',
  read: 'search use',
  search: 'use read verify',
  recommend: 'say',

  contact: 'notify text email remind',
  notify: 'contact',
  escalate: 'route',
  route: 'escalate',
});
