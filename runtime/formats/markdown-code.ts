const CODE = /^ {0,8}(```|~~~)[^]*?(?:\1|(?![^]))|`{1,3}[^`\n]{1,500}`{1,3}/gm;

/** Markdown with its fenced and inline code filled with backticks, so that every other character keeps its place. */
export function withCodeBlanked(text: string): string {
  return text.replace(CODE, (code) => '`'.repeat(code.length));
}
