/** The end of a heading or lead-in that turns the list below it into bans. */
export const NEGATIVE_LABEL =
  /(?:\b(?:do not|never|not|don['’]?ts?|avoid|forbidden|prohibited|banned|not allowed|off[- ]limits)(?: (?:words|terms|phrases|topics|use|do|ever|to|any|of|the|these|this|following|things|actions|behaviou?rs?))*|(?:禁止|严禁|不要|不得|不能|避免|禁忌|禁用|违禁)(?:词语?|词汇|事项|行为|以下.{0,4}|做.{0,6})?)$/i;

export function isChinese(text: string): boolean {
  const unquoted = text.replace(/`[^`]*`|"[^"]*"|“[^”]*”/g, '');
  return (unquoted.match(/\p{sc=Han}/gu)?.length ?? 0) > (unquoted.match(/[a-z]+/gi)?.length ?? 0);
}

/** A sentence as it reads once rendered, on one line. */
export function withoutMarkdown(text: string): string {
  return text
    .replace(/\[([^[\]]+)\]\([^()]*\)/g, '$1')
    .replace(/(`[^`]*`)|\*+|(?<!\w)_+|_+(?!\w)|~~|^\[[ xX]\] /g, '$1')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The same, with one form of each quotation mark, digit and stop. */
export function plainText(text: string): string {
  return withoutMarkdown(text.normalize('NFKC').replace(/\p{Cf}/gu, ''))
    .replace(/[‘’]/g, "'")
    .replace(/[“”「」『』]/g, '"');
}

const QUOTE_LENGTH = 160;

/** A long sentence is cut after a whole word. */
export function quote(sentence: string): string {
  const characters = [...withoutMarkdown(sentence).replace(/[.。:：;；]$/, '')];
  const start = characters.slice(0, QUOTE_LENGTH).join('');
  return `“${characters.length > QUOTE_LENGTH ? `${start.replace(/,? \S{0,30}$/, '')}…` : start}”`;
}
