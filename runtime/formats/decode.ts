import { isUtf8 } from 'node:buffer';
import { StudioError } from '#shared/errors.ts';

export interface DecodeOptions {
  /** For messages. */
  name?: string;
  /** A WHATWG label such as `gbk`. Overrides detection. */
  encoding?: string;
}

const SAMPLE_BYTES = 200_000;
const UTF16_SAMPLE_BYTES = 4000;
/** Low, because a Chinese table has ASCII only in its delimiters and line ends. */
const LEAST_SHARE_OF_ZEROS = 1 / 40;

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

function lineOf(text: string, character: string): number {
  return count(text.slice(0, text.indexOf(character)), /\r\n|\r|\n/g) + 1;
}

function markedEncoding(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return 'utf-8';
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  return undefined;
}

/** Without a mark, UTF-16 shows by the zero that goes with each ASCII character. */
function unmarkedUtf16(bytes: Uint8Array): string | undefined {
  const sample = bytes.subarray(0, UTF16_SAMPLE_BYTES);
  const zeros = (parity: number) => sample.filter((byte, at) => !byte && at % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.max(even, odd) < sample.length * LEAST_SHARE_OF_ZEROS) return undefined;
  if (odd > even * 3) return 'utf-16le';
  return even > odd * 3 ? 'utf-16be' : undefined;
}

/** Statistical detectors need more text than a short test sheet has, so this looks at the shape of the byte runs. */
function legacyEncoding(bytes: Uint8Array): string | undefined {
  const first = bytes.findIndex((byte) => byte > 0x7f);
  const sample = Buffer.from(bytes.subarray(Math.max(0, first - 1), first + SAMPLE_BYTES));
  const asUtf8 = sample.toString('utf8');
  if (count(asUtf8, /[\u0080-\ufffc]/g) >= Math.max(1, count(asUtf8, /\ufffd/g))) return 'utf-8';
  const raw = sample.toString('latin1');
  const highBytes = count(raw, /[\x80-\xff]/g);
  // Everyday hanzi and punctuation. One pair between Latin letters is two accented letters, as in “AÇÃO”.
  const hanziBytes = (raw.replace(/(?<=[a-z])[\xc0-\xff]{2}(?=[a-z])/gi, '').match(/[\x80-\xff]./gs) ?? [])
    .filter((pair) => /[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]/.test(pair))
    .join('').length;
  if (hanziBytes > highBytes * 0.7) return 'gbk';
  const bytesInLongRuns = raw.match(/[\x80-\xff]{4,}/g)?.join('').length ?? 0;
  return bytesInLongRuns > highBytes * 0.2 ? undefined : 'windows-1252';
}

function decoderFor(encoding: string, fatal: boolean) {
  try {
    return new TextDecoder(encoding, { fatal });
  } catch {
    throw new StudioError('invalid', `“${encoding}” is not an encoding. Try utf-8, utf-16le, windows-1252 or gbk.`);
  }
}

/** The text without its byte-order mark, and the encoding it was read in. Nothing is ever silently replaced. */
export function decodeWithEncoding(bytes: Uint8Array, options: DecodeOptions = {}): { text: string; encoding: string } {
  const name = options.name ?? 'The file';
  const label =
    options.encoding ??
    markedEncoding(bytes) ??
    unmarkedUtf16(bytes) ??
    (isUtf8(bytes) ? 'utf-8' : legacyEncoding(bytes));
  if (!label) {
    throw new StudioError('invalid', `${name} is in an unknown encoding. Choose its encoding, or save it as UTF-8.`);
  }
  const decoder = decoderFor(label, true);
  let text: string;
  try {
    text = decoder.decode(bytes);
  } catch {
    const lenient = decoderFor(label, false).decode(bytes);
    throw new StudioError(
      'invalid',
      `${name}, line ${lineOf(lenient, '\ufffd')}: this is not valid ${decoder.encoding}. Choose another encoding, or save it as UTF-8.`,
    );
  }
  if (text.includes('\0'))
    throw new StudioError(
      'invalid',
      `${name}, line ${lineOf(text, '\0')}: it has a zero byte, so this is not plain text.`,
    );
  return { text: text.replace(/^\ufeff+/, ''), encoding: decoder.encoding };
}

/** Reads UTF-8, UTF-16, GBK and Windows-1252, with or without a byte-order mark. Line ends stay as they are. */
export function decodeText(bytes: Uint8Array, options: DecodeOptions = {}): string {
  return decodeWithEncoding(bytes, options).text;
}

export function withUnixLineEnds(text: string): string {
  return text.replace(/\r+\n|\r/g, '\n');
}

/** Drops the fence around text copied from a chat, and the end mark of old exports. Line numbers stay the same. */
export function withoutWrapping(text: string): string {
  const unfenced = /^```\w*([\r\n].*[\r\n])```\s*$/s.exec(text)?.[1] ?? text;
  return unfenced.trimEnd().endsWith('\x1a') ? unfenced.trimEnd().slice(0, -1) : unfenced;
}
