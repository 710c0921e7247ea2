import { withPlainCitations } from './citation-marks.ts';

const CITATION = /\s?[[【]\^?(?:(?:source|id)s?:\s*)?src-[^\]】\n]{1,200}[\]】]/gi;

/** Marks between two Latin letters or digits are arithmetic or part of a name: 2*3*4, max_total_calls. */
const EMPHASIS = [
  /(?<![a-z\d*\\])(\*{1,3})(?![\s*])([^\n]{1,1000}?)(?<![\s*\\])\1(?!\*)/gi,
  /(?<=[a-z])(\*\*)(?![\s*])([^\n*]{1,1000})(?<!\s)\*\*/gi,
  /(?<![\p{L}\p{N}_\\])(_{1,3})(?![\s_])([^\n]{1,1000}?)(?<![\s_])\1(?![\p{L}\p{N}_])/gu,
  /(?<!`)(`{1,2})([^`\n]{1,1000})\1(?!`)/g,
  // Bold that is not well formed, as in “**注意： **”.
  /(?<![a-z\d*])(\*\*)([^\n*]{1,1000})\*\*/gi,
];
const FORMULA_COMMAND = /\\(?:boxed|text|textbf|mathrm|mathbf)\{((?:[^{}]|\{[^{}]{0,40}\}){0,200})\}/g;
const FORMULA = /\\\((.{1,200}?)\\\)|\\\[([^]{1,200}?)\\\]|\$\$([^$]{1,200})\$\$|\$([-\d.,%]{1,40})\$(?!\d)/g;

export function withoutCitations(text: string): string {
  return withPlainCitations(text).replace(CITATION, '');
}

function withoutFormulaMarks(text: string): string {
  return text
    .replace(FORMULA_COMMAND, '$1')
    .replace(FORMULA_COMMAND, '$1')
    .replace(/\\[dt]?frac\{(\d+)\}\{(\d+)\}/g, '$1/$2')
    .replace(/\{,\}|\\,(?=\d)/g, ',')
    .replace(/\\([!#$%&*+.<>_|~-])/g, '$1')
    .replace(FORMULA, '$1$2$3$4');
}

/** Bold, italics, inline code, escapes and the wrapping of a formula. */
export function withoutInlineMarks(text: string): string {
  if (!/[*_`\\$]/.test(text)) return text;
  // Twice, for italics inside bold.
  return withoutFormulaMarks([...EMPHASIS, ...EMPHASIS].reduce((rest, marks) => rest.replace(marks, '$2'), text));
}

/** Fences, headings, bullets and quotes, and the addresses behind links. “> 5” stays: it is no quote. */
export function withoutLayout(text: string): string {
  return text
    .replace(/^ {0,8}(?:(?:```|~~~)[\w+#-]{0,30}|[-*_]{3,})[ \t\r]*$/gm, '')
    .replace(/^[ \t]{0,16}(?:(?:#{1,6}|[-*+•]|>(?! ?[\d\p{Sc}]))[ \t]+){1,4}/gmu, '')
    .replace(/!?\[([^[\]\n]{1,300})\]\([^\s()]{1,2000}\)/g, '$1');
}

export function withoutMarkdown(text: string): string {
  return withoutLayout(withoutInlineMarks(text));
}
