import { type Assignment, assignmentsOf, isValue } from '../claims/assignments.ts';
import { canMeet, narrowing } from '../claims/situation.ts';
import { isWholeText, nested, quoted, specific, termsOf, within } from '../claims/terms.ts';
import type { Comparer } from './comparer.ts';

function differ(a: Assignment, b: Assignment): boolean {
  const [left, right] = [specific(termsOf(a.value)), specific(termsOf(b.value))];
  const isInside = (one: string, other: string) => other.replace(/^"/, '').includes(one.replace(/^"/, ''));
  // "The Oak Room" and "the Cedar Room" share a word, and are two rooms all the same.
  const areLongNames = [a, b].every(({ value }) => value.length > 1 && value.every((word) => word.value === 'name'));
  if (areLongNames) return !nested(left, right);
  return !left.some((one) => right.some((other) => isInside(one, other) || isInside(other, one)));
}

function clashAtEdge(a: Assignment, b: Assignment): boolean {
  const isSameText =
    (within(a.topic, b.topic) && within(b.topic, a.topic)) ||
    (a.topic.length * b.topic.length === 0 && isWholeText([...a.topic, ...b.topic]));
  if (!isSameText) return false;
  if (a.slot !== b.slot)
    return nested(specific(termsOf(a.value)), specific(termsOf(b.value))) && ![...a.value, ...b.value].some(isValue);
  // A quotation may well be the greeting that the other sentence asks for.
  const quotations = [a, b].filter(({ value }) =>
    value.some((word) => word.value === 'quotation' || word.value === 'code'),
  ).length;
  return differ(a, b) && quotations !== 1 && !a.isShared && !b.isShared;
}

function clashInSlot(a: Assignment, b: Assignment): boolean {
  const typeOf = ({ value }: Assignment) =>
    value[0]?.value === 'time' || value[0]?.value === 'day' ? value[0].value : 'label';
  const isTool = [a, b].every(({ value }) => value[0]?.value === 'code' && value[0].text.includes('_'));
  const isCodeAgainstName =
    [a, b].filter(({ value }) => value[0]?.value === 'code').length === 1 &&
    [a, b].some(({ value }) => value[0]?.value === 'name');
  if (typeOf(a) !== typeOf(b) || isCodeAgainstName || !differ(a, b)) return false;
  if (a.slot === 'only' || b.slot === 'only') return nested(a.topic, b.topic);
  const isSameTopic = within(a.topic, b.topic) && within(b.topic, a.topic);
  const isSameCase = narrowing(a.situation, b.situation).length + narrowing(b.situation, a.situation).length === 0;
  const wider = a.topic.length <= b.topic.length ? a : b;
  return (isSameTopic && isSameCase) || (!isTool && nested(a.topic, b.topic) && wider.situation.isUniversal);
}

export const value: Comparer<Assignment> = {
  claimsOf: assignmentsOf,
  compare(a, b) {
    const isEdge = a.slot === 'beginning' || a.slot === 'ending';
    const clashes = isEdge ? clashAtEdge(a, b) : a.slot === 'identity' ? differ(a, b) : clashInSlot(a, b);
    if (!clashes || !canMeet(a.situation, b.situation)) return undefined;
    if (isEdge && a.slot !== b.slot)
      return { kind: 'order', message: `One sentence puts ${quoted(a.value)} first, and the other last.` };
    const slot = isEdge ? `the ${a.slot}` : a.slot === 'identity' ? 'the assistant’s name' : 'the same thing';
    const needsTwoAuthors = isEdge && !a.value.some(isValue) && !(a.situation.isUniversal && b.situation.isUniversal);
    return {
      needsTwoAuthors,
      kind: 'value',
      message: `They give different values for ${slot}: ${quoted(a.value)} and ${quoted(b.value)}.`,
    };
  },
};
