import { StudioError } from '#shared/errors.ts';

const STRING = /"(?:[^"\\\n]|\\.)*"/.source;

/** Editors' config files have comments and trailing commas. Line numbers stay as they are. */
function withoutComments(text: string): string {
  const keepStrings = (match: string) => (match.startsWith('"') ? match : match.replace(/[^\n]/g, ' '));
  return text
    .replace(new RegExp(`${STRING}|//.*|/\\*[^]*?\\*/|^\`\`\`.*`, 'gm'), keepStrings)
    .replace(new RegExp(`${STRING}|,(?=\\s*[\\]}])`, 'g'), keepStrings);
}

function parsed(text: string): { value: unknown } | { position?: number } {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    // Only the position is passed on: the message quotes the text, which may hold a credential.
    const position = /position (\d+)/.exec(String(error))?.[1];
    return { position: position === undefined ? undefined : Number(position) };
  }
}

/** The values of a JSON or JSON Lines text. A line that cannot be read has no `value`. */
export function jsonValues(written: string, name: string): { line: number; value?: unknown }[] {
  const text = withoutComments(written);
  if (!text.trim()) throw new StudioError('invalid', `${name} is empty.`);
  // People paste `"mcpServers": { … }` without the braces around it.
  const whole = parsed(/^\s*"[^"\n]+"\s*:/.test(text) ? `{${text.replace(/,\s*$/, '')}}` : text);
  if ('value' in whole) return [{ line: 1, ...whole }];
  const values = text.split('\n').flatMap((line, index) => (line.trim() ? [{ line: index + 1, ...parsed(line) }] : []));
  const records = values.filter((one) => 'value' in one && typeof one.value === 'object');
  if (records.length * 2 >= values.length) return values;
  const where = whole.position === undefined ? '' : `, line ${text.slice(0, whole.position).split('\n').length}`;
  throw new StudioError('invalid', `${name}${where}: this is neither JSON nor JSON Lines.`);
}
