const CODE = /```[^]*?```|`[^`\n]{1,1000}`/;
const ID = /[`*]{0,2}src-[\da-f]{2,8}[`*]{0,2}/.source;
const IDS = `${ID}(?:[,;] ?${ID}){0,20}`;
/** A parenthesis right after a word or a bracket is a call or a link's target. */
const DRESSED = new RegExp(`\\[(${IDS})\\]|(?<![\\w\\]])\\((${IDS})\\)|${CODE.source}`, 'g');

/** Writes “[`src-1a2b3c4d`]” and “(src-1a2b3c4d)” as the citation that they are. Code stays as it is. */
export function withPlainCitations(text: string): string {
  return text.replace(DRESSED, (whole, inBrackets?: string, inParentheses?: string) => {
    const ids = inBrackets ?? inParentheses;
    return ids ? `[${ids.replace(/[`*]/g, '')}]` : whole;
  });
}
