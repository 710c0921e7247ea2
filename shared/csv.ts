const STARTS_LIKE_A_FORMULA = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;
const PLAIN_NUMBER = /^[+-]?\d[\d,]*(\.\d+)?%?$/;

function cell(text: string): string {
  const inert = STARTS_LIKE_A_FORMULA.test(text) && !PLAIN_NUMBER.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** CSV for spreadsheets: a byte order mark tells them it is UTF-8, and text that starts like a formula stays text. */
export function toCsv(rows: readonly (readonly string[])[]): string {
  return `\uFEFF${rows.map((row) => `${row.map(cell).join(',')}\r\n`).join('')}`;
}
