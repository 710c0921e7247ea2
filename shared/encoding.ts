/** What the app offers, by WHATWG label. Files and flags take any such label. */
export const ENCODINGS = {
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-1257': 'Baltic',
  'windows-1258': 'Vietnamese',
  'windows-874': 'Thai',
  macintosh: 'Mac Roman',
  gbk: 'Simplified Chinese',
  gb18030: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  shift_jis: 'Japanese',
  'euc-jp': 'Japanese',
  'euc-kr': 'Korean',
  'utf-16le': 'UTF-16',
  'utf-16be': 'UTF-16, big-endian',
};

/** Exports are often text under a workbook's ending. */
const TEXT_ENDING = /\.(txt|text|md|markdown|rst|[ctp]sv|tab|log|jsonl?|ndjson|ya?ml|xml|html?|j2|xlsx?)$/i;

export function markedEncoding([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xef && second === 0xbb && third === 0xbf) return 'utf-8';
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : undefined;
}

/** Undefined unless every byte is valid in the encoding. Nothing is guessed, and nothing is replaced. */
export function strictText(bytes: Uint8Array, encoding = markedEncoding(bytes) ?? 'utf-8'): string | undefined {
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** UTF-16 without its mark passes for UTF-8, but for its zero bytes. */
export function isText(text: string | undefined): text is string {
  return text !== undefined && !text.includes('\0');
}

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5);
}

export function isOldOfficeFile(bytes: Uint8Array): boolean {
  return bytes[0] === 0xd0 && bytes[1] === 0xcf && bytes[2] === 0x11;
}

export function hasTextEnding(name: string): boolean {
  return TEXT_ENDING.test(name);
}

/** A text file that is not UTF-8 and has no byte-order mark: only its owner can say what it is. */
export function needsEncoding(name: string, bytes: Uint8Array): boolean {
  if (!hasTextEnding(name) || markedEncoding(bytes) || isZip(bytes) || isOldOfficeFile(bytes)) return false;
  return !isText(strictText(bytes));
}
