/** The digits of a number as written, without its sign, point, exponent and outer zeros. */
const digitsOf = (number: string) => number.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');

/** Like JSON.parse, but a number that a double would change stays as the text of its digits. */
export function parseExactJson(text: string): unknown {
  if (!/\d[\d.]{15}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
    typeof value === 'number' && context?.source && digitsOf(context.source) !== digitsOf(String(value))
      ? context.source
      : value,
  );
}

/** The JSON value that the text spells, or else the text itself. */
export function jsonOrText(text: string): unknown {
  try {
    return parseExactJson(text);
  } catch {
    return text;
  }
}

/** The reverse of `jsonOrText`, for a URL, a header or a text box. */
export function textOf(value: unknown, indent?: number): string {
  return typeof value === 'string' ? value : (JSON.stringify(value, null, indent) ?? '');
}
