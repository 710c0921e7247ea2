import { markedEncoding, strictText } from '#shared/encoding.ts';
import { FileFault, placeAt } from './file-fault.ts';

const LINE_END = /\r\n|\r|\n/g;
const BYTE_ORDER_MARK = '\uFEFF';

export function withPlainLineEnds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

export function lenientText(bytes: Uint8Array): string {
  return new TextDecoder(markedEncoding(bytes)).decode(bytes);
}

/** An authored file's text, without its byte-order mark and with `\n` for every line end. */
export function decodeFile(file: string, bytes: Uint8Array): string {
  const text = strictText(bytes);
  // UTF-16 without its mark passes for UTF-8, but for its zero bytes.
  if (text !== undefined && !text.slice(0, 2).includes('\0')) return withPlainLineEnds(text);
  const lenient = withPlainLineEnds(lenientText(bytes));
  const place = placeAt(file, lenient.replaceAll('\0', ''), Math.max(0, lenient.indexOf('\uFFFD')));
  const message =
    'This file is not UTF-8, and no byte-order mark names its encoding. Save it as UTF-8, or choose its encoding in the app.';
  throw new FileFault({ kind: 'encoding', message, place });
}

/** Lines that were there keep their own ending, and new ones get the commonest. */
function withLineEndsOf(previous: string, text: string): string {
  const ends = previous.match(LINE_END) ?? [];
  const kinds = [...Map.groupBy(ends, (end) => end)].sort(([, a], [, b]) => b.length - a.length);
  const usual = kinds[0]?.[0] ?? '\n';
  if (kinds.length < 2) return text.replaceAll('\n', usual);
  const lines = previous.split(LINE_END);
  const endsByLine = Map.groupBy(ends, (_end, index) => lines[index]);
  return text.replace(/([^\n]*)\n/g, (_whole, line: string) => line + (endsByLine.get(line)?.shift() ?? usual));
}

/** The bytes for `text`, in the encoding and with the mark and line ends of the file it replaces. */
export function encodeLike(previous: Uint8Array | null, text: string): Buffer {
  if (!previous || text.includes('\r')) return Buffer.from(text);
  const encoding = markedEncoding(previous) ?? 'utf-8';
  const old = new TextDecoder(encoding, { ignoreBOM: true }).decode(previous);
  const mark = old.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  const styled = mark + withLineEndsOf(old.replace(BYTE_ORDER_MARK, ''), text);
  if (encoding === 'utf-8') return Buffer.from(styled);
  const bytes = Buffer.from(styled, 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

export function refuseMergeMarkers(file: string, text: string): void {
  const at = text.search(/^(<{7}|>{7})( |$)/m);
  if (at < 0) return;
  const message = 'This file has merge markers from an unfinished git merge. Keep one side and remove the markers.';
  throw new FileFault({ kind: 'merge-markers', message, place: placeAt(file, text, at) });
}
