import { type Amount, readAmounts } from './amounts.ts';

const UPPER =
  /(?:at most|under|below|up to|max\w*|less than|fewer than|no \w+ than(?<!(?:less|fewer) than)|(?:never|not|n't) (?:\w+ )?(?:exceed|more than|over)|不超过|不得超过|不多于|最多|至多|上限为?)\W{0,3}\S*$/i;
const LOWER =
  /(?:at least|min\w*|(?<!(?:no|not|never|n't) (?:\w+ )?)more than|no (?:less|fewer) than|至少|不少于|不得少于|最少)\W{0,3}\S*$/i;

/** The values that an amount allows. */
function allowed(text: string, { value, end }: Amount): [number, number] {
  const before = text.slice(Math.max(0, end - 40), end);
  if (LOWER.test(before)) return [value, Infinity];
  return UPPER.test(before) ? [0, value] : [value, value];
}

const words = (text: string) => text.toLowerCase().replace(/[\d.,]+|[零一二两三四五六七八九十百千万]+/g, '');

/**
 * Whether arithmetic alone sets two sentences apart: each has one figure, in the same unit, and no value suits both.
 * One of them must be a bound, or else the sentences must be the same but for the figure. Whether they are about one
 * thing is still for the model to say.
 */
export function figuresDisagree(a: string, b: string): boolean {
  const [[one, ...moreOfOne], [other, ...moreOfOther]] = [readAmounts(a), readAmounts(b)];
  if (!one?.unit || one.unit !== other?.unit || moreOfOne.length + moreOfOther.length > 0) return false;
  const [[low, high], [otherLow, otherHigh]] = [allowed(a, one), allowed(b, other)];
  const isBounded = low < high || otherLow < otherHigh;
  return (low > otherHigh || otherLow > high) && (isBounded || words(a) === words(b));
}
