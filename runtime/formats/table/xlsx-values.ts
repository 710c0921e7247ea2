import { Decimal } from 'decimal.js';
import { format, isDateFormat } from 'numfmt';

const DAYS_FROM_1900_TO_1904 = 1462;

/** ECMA-376's built-in formats. Those that follow the reader's locale are given in ISO form. */
const BUILT_IN_FORMATS: Record<string, string> = {
  1: '0',
  2: '0.00',
  3: '#,##0',
  4: '#,##0.00',
  9: '0%',
  10: '0.00%',
  11: '0.00E+00',
  12: '# ?/?',
  13: '# ??/??',
  14: 'yyyy-mm-dd',
  15: 'd-mmm-yy',
  16: 'd-mmm',
  17: 'mmm-yy',
  18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM',
  20: 'h:mm',
  21: 'h:mm:ss',
  22: 'yyyy-mm-dd hh:mm',
  31: 'yyyy"年"m"月"d"日"',
  37: '#,##0;(#,##0)',
  38: '#,##0;(#,##0)',
  39: '#,##0.00;(#,##0.00)',
  40: '#,##0.00;(#,##0.00)',
  45: 'mm:ss',
  46: '[h]:mm:ss',
  47: 'mm:ss.0',
  57: 'yyyy"年"m"月"',
  58: 'm"月"d"日"',
};

export function numberFormat(id: string, custom: Map<string, string>): string | undefined {
  const pattern = custom.get(id) ?? BUILT_IN_FORMATS[id];
  return pattern === undefined || /^(?:general|@)$/i.test(pattern) ? undefined : pattern;
}

/** A stored number as the sheet displays it, except that a long whole number keeps every digit. */
export function displayNumber(stored: string, pattern: string | undefined, from1904: boolean): string {
  const value = Number(stored);
  const isWhole = /^-?\d+$/.test(stored);
  if (!Number.isFinite(value) || (isWhole && (!pattern || !Number.isSafeInteger(value)))) return stored;
  // Some programs store a long number with an exponent.
  if (!pattern && Math.abs(value) >= 1e15) return new Decimal(stored).toFixed();
  if (!pattern) return value.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 15 });
  const shifted = from1904 && isDateFormat(pattern) ? value + DAYS_FROM_1900_TO_1904 : value;
  return format(pattern, shifted, { throws: false, nbsp: false, invalid: stored }).trim();
}

/** The format writes control characters as `_x000D_`. */
export function unescapeText(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_whole, code: string) => String.fromCharCode(parseInt(code, 16)));
}
