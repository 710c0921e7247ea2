/** The words of a pasted command line. A path may hold spaces, so it stays whole unless an option or a quote follows. */
export function splitCommand(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  const [first = ''] = words;
  const isUnquotedPath = /^[^"'].*[\\/]|^[\\/]/.test(first);
  if (isUnquotedPath && !words.some((word) => /^(-\S|["'])/.test(word))) return [line];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}
