const WORD = String.raw`[a-z][a-z-]*`;
const LIST = `${WORD}(?:(?:,? (?:and|or) |, ?)${WORD})*`;
const LEAD = String.raw`\b(?:the (?:following |exact )?(?:key)?words?:?|(?:the )?(?:following )?keywords?:?|(?:words|terms):|the (?:terms?|string)) `;
const NOT_A_KEYWORD = String.raw`(?!(?:count|limit|choice|order|length|of|in|that|you|the|an?|is|are|like|such|from|to|for|and|or|must|should|naturally)\b)`;
const LIST_END = String.raw`(?=\W*$| (?:in|into|at|must|should|may|can|appears?|is|are|anywhere|somewhere|throughout|more|less|no|exactly|twice|once|\d))`;

const UNQUOTED = new RegExp(`(${LEAD})${NOT_A_KEYWORD}(${LIST})${LIST_END}`, 'gi');
const BANNED_LIST =
  /^(?:forbidden|banned|prohibited|blocked) (?:\w+ )?(?:\w*words|terms|phrases|clich.s)[^:]{0,40}:([^"“]*?)\.?$/i;
const ANNOUNCED = /\b(?:the following|these) (?:words|terms|phrases|keywords)( [^:]{1,60}): ?([^:]+?)\.?$/i;
const UNQUOTED_CHINESE = /(?<=(?:词|词语|词汇|字眼)[：:])[^“「"。；]+/g;
const BRACKETED_QUOTES = /\[(\s*["'“][^[\]]*["'”]\s*)\]/g;

/** "Avoid the words cheap and budget" speaks of words, not of things. Quotation marks tell the grammar so. */
export function quoteKeywords(text: string): string {
  const quoteEach = (list: string) => list.replace(/\b(?!(?:and|or)\b)[a-z][a-z-]*/gi, '"$&"');
  return text
    .replace(BRACKETED_QUOTES, '$1')
    .replace(BANNED_LIST, (_whole, list: string) => `never use ${list.replace(/[^,\s][^,]*/g, '"$&"')}`)
    .replace(ANNOUNCED, 'the words $2$1')
    .replace(UNQUOTED, (_whole, lead: string, list: string) => lead + quoteEach(list))
    .replace(UNQUOTED_CHINESE, (list) => list.replace(/[^、，,\s]+/g, '“$&”').replace(/[，,]/g, '、'));
}
