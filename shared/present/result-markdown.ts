import { isJsonObject } from '../json.ts';
import { asText } from '../workflows/template.ts';

/** Whatever Markdown would take for a mark is escaped, so a cell reads as it was written. Citations stay as they are. */
function cell(value: unknown): string {
  const text = typeof value === 'boolean' ? (value ? 'Yes' : 'No') : [value].flat().map(asText).join(', ');
  return text.replace(/[\\`*_~|<&@]|(?<=\])\(|(?<=www)\.|:(?=\/\/)/gi, '\\$&').replace(/\r\n?|\n/g, '<br>');
}

/** As Markdown, so that citations are numbered across all of it. */
export function inMarkdown(value: unknown): string {
  if (isJsonObject(value))
    return Object.entries(value)
      .map(([name, item]) => `### ${name}\n\n${inMarkdown(item)}`)
      .join('\n\n');
  if (!Array.isArray(value)) return asText(value);
  // An item whose branch was not taken gives nothing.
  const items: unknown[] = value.filter((item) => item !== null);
  if (!items.every(isJsonObject)) return items.map(inMarkdown).join('\n\n');
  const columns = [...new Set(items.flatMap((row) => Object.keys(row)))];
  const rows = [
    columns.map(cell),
    columns.map(() => '---'),
    ...items.map((row) => columns.map((name) => cell(row[name]))),
  ];
  return items.length > 0 ? rows.map((row) => `| ${row.join(' | ')} |`).join('\n') : '';
}

export function isOneTable(text: string): boolean {
  return /^\|.*\n\|[-|: ]+(?:\n\|.*)*$/.test(text.trim());
}
