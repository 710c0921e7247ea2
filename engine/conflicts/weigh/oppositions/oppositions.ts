import { areApart } from '../../claims/situation.ts';
import { isBan } from '../gist.ts';
import type { Stance } from '../stances.ts';
import { amounts } from './amounts.ts';
import { bans } from './bans.ts';
import { consents, efforts } from './leanings.ts';
import type { Opposition } from './opposition.ts';
import { edges, orders } from './orders.ts';
import { settings } from './settings.ts';
import { values } from './values.ts';

const FINDERS = [amounts, consents, settings, efforts, orders, edges, values, bans];

/** Not symmetric: call it both ways round. */
export function oppositionsOf(a: Stance, b: Stance): Opposition[] {
  // Two orders of the same steps lie on either side of one event, and clash all the same.
  if (areApart(a.situation, b.situation)) {
    const isSettled = a.situation.overrides || b.situation.overrides || isBan(a.clause) !== isBan(b.clause);
    return isSettled ? [] : orders(a, b).filter(({ signs }) => signs['both crossed']);
  }
  return FINDERS.flatMap((find) => find(a, b));
}
