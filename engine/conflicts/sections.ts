import type { Sentence } from '#runtime/formats/sentences.ts';

const GRADE = /\b[A-Z]\d\b|^\W*[A-Z]{3,} [-–—]/;
const FIRM = /\b(?:always|never|every|all|any)\b|一律|始终|所有|任何|每/i;
const VARIANT =
  /\b(?:e-?mails?|chats?|sms|phone|voice|slack|social|web|mobile|mode|tier|level|beginners?|experts?|internal|external)\b|邮件|短信|电话|模式/i;

/**
 * Whether two sentences of one text stand under sibling headings that name variants of one thing, such as "Email" and
 * "Live chat". Headings that only divide a prompt by topic ("Tone", "Safety") separate nothing.
 */
export function areSeparateSections(a: Sentence, b: Sentence): boolean {
  const depth = a.headings.findIndex((heading, index) => heading !== b.headings[index]);
  const [one, other] = [a.headings[depth], b.headings[depth]];
  if (one === undefined || other === undefined || (FIRM.test(a.text) && FIRM.test(b.text))) return false;
  const lastWord = (heading: string) => /(\p{L}{3,})\P{L}*$/u.exec(heading.toLowerCase())?.[1];
  return (
    [VARIANT, GRADE].some((pattern) => pattern.test(one) && pattern.test(other)) ||
    (lastWord(one) !== undefined && lastWord(one) === lastWord(other))
  );
}
