import { FileFault, placeAt } from './file-fault.ts';

const LINE_END = /\r\n|\r|\n/g;
const BYTE_ORDER_MARK = '\uFEFF';

function encodingOf([first, second]: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? 'utf-16be' : 'utf-8';
}

export function withPlainLineEnds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** An authored file's text, without its byte-order mark and with `\n` for every line end. */
export function decodeFile(file: string, bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return withPlainLineEnds(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    // Guessing a legacy encoding could send the model other words than the author wrote.
    const text = withPlainLineEnds(new TextDecoder(encoding).decode(bytes));
    const place = placeAt(file, text, text.indexOf('\uFFFD'));
    throw new FileFault({ kind: 'encoding', message: 'This file is not UTF-8 or UTF-16. Save it as UTF-8.', place });
  }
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
  const encoding = encodingOf(previous);
  const old = new TextDecoder(encoding, { ignoreBOM: true }).decode(previous);
  const mark = old.startsWith(BYTE_ORDER_MARK) || encoding !== 'utf-8' ? BYTE_ORDER_MARK : '';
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
