import { isText, markedEncoding, needsEncoding, strictText } from '#shared/encoding.ts';
import { StudioError } from '#shared/errors.ts';

export interface DecodeOptions {
  /** For messages. */
  name?: string;
  /** A WHATWG label such as `gbk`. A byte-order mark overrides it. Default: UTF-8. */
  encoding?: string;
}

/** Bytes that are not text in the encoding tried. A caller that offers a way to name another says so with `advising`. */
export class EncodingError extends StudioError {
  readonly #fault: string;

  constructor(fault: string, howToName?: string) {
    super('invalid', `${fault} Save it as UTF-8${howToName ? `, or ${howToName}` : ''}.`);
    this.#fault = fault;
  }

  static advising(howToName: string): (error: unknown) => never {
    return (error) => {
      throw error instanceof EncodingError ? new EncodingError(error.#fault, howToName) : error;
    };
  }
}

export function knownEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new StudioError('invalid', `“${label}” is not an encoding. Try utf-8, utf-16le, windows-1252 or gbk.`);
  }
}

function faultIn(bytes: Uint8Array, name: string, named: string | undefined): string {
  const lenient = new TextDecoder(named).decode(bytes);
  const at = Math.max(0, lenient.search(/[\0\ufffd]/));
  const where = `${name}, line ${withUnixLineEnds(lenient.slice(0, at)).split('\n').length}`;
  if (lenient[at] === '\0')
    return `${where}: it has a zero byte, so it is not text, or is UTF-16 with no byte-order mark.`;
  return named
    ? `${where}: this is not valid ${named}.`
    : `${where}: this is not UTF-8, and the file does not name its encoding.`;
}

/** The text without its byte-order mark, and the encoding it was read in. */
export function decodeWithEncoding(bytes: Uint8Array, options: DecodeOptions = {}): { text: string; encoding: string } {
  const chosen = options.encoding === undefined ? undefined : knownEncoding(options.encoding);
  const named = markedEncoding(bytes) ?? chosen;
  const text = strictText(bytes, named);
  if (!isText(text)) throw new EncodingError(faultIn(bytes, options.name ?? 'The file', named));
  return { text: text.replace(/^\ufeff+/, ''), encoding: named ?? 'utf-8' };
}

/** Reads UTF-8, what a byte-order mark says, or the encoding that is named. Line ends stay as they are. */
export function decodeText(bytes: Uint8Array, options: DecodeOptions = {}): string {
  return decodeWithEncoding(bytes, options).text;
}

/** Passes any file but text that needs an encoding. */
export function requireKnownEncoding(name: string, bytes: Uint8Array): void {
  if (needsEncoding(name, bytes)) throw new EncodingError(faultIn(bytes, name, undefined));
}

/** For one encoding that is named for many files: it applies to the text files that are not UTF-8. */
export function inUtf8(name: string, bytes: Buffer, encoding: string | undefined): Buffer {
  return encoding && needsEncoding(name, bytes) ? Buffer.from(decodeText(bytes, { name, encoding })) : bytes;
}

export function withUnixLineEnds(text: string): string {
  return text.replace(/\r+\n|\r/g, '\n');
}

/** Drops the fence around text copied from a chat, and the end mark of old exports. Line numbers stay the same. */
export function withoutWrapping(text: string): string {
  const unfenced = /^```\w*([\r\n].*[\r\n])```\s*$/s.exec(text)?.[1] ?? text;
  return unfenced.trimEnd().endsWith('\x1a') ? unfenced.trimEnd().slice(0, -1) : unfenced;
}
