/** Parsing slows down sharply on long runs of markup, so no more than this is parsed at once. */
const MOST_AT_ONCE = 200_000;
const MOST_IN_ALL = 10_000_000;
const PIECE_LENGTH = 10_000;
const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/;
const UNDER_HEADER = /^\|[|: ]*-[-|: ]*$/;

export interface Piece {
  text: string;
  /** It starts with the header of the table that the piece before ends in. */
  continuesTable: boolean;
}

function* cut(text: string): Generator<Piece> {
  let piece: Piece = { text: '', continuesTable: false };
  let [previous, fence, header] = ['', '', ''];
  for (const line of text.split(/\r\n?|\n/)) {
    if (!line.startsWith('|')) header = '';
    const startsBlock = !previous.trim() && /^\S/.test(line);
    if (piece.text.length > PIECE_LENGTH && !fence && (header || startsBlock)) {
      yield piece;
      piece = { text: header, continuesTable: header !== '' };
    }
    piece.text += `${line}\n`;
    const mark = FENCE.exec(line)?.[1] ?? '';
    if (!fence) fence = mark;
    else if (mark.startsWith(fence) && line.trim() === mark) fence = '';
    if (!fence && !header && previous.startsWith('|') && UNDER_HEADER.test(line)) header = `${previous}\n${line}\n`;
    previous = line;
  }
  yield piece;
}

/** A long text is cut between blocks and between a table's rows. Undefined if it is too long to be laid out. */
export function markdownPieces(text: string): Piece[] | undefined {
  if (text.length <= MOST_AT_ONCE) return [{ text, continuesTable: false }];
  if (text.length > MOST_IN_ALL) return undefined;
  const pieces = [...cut(text)];
  return pieces.every((piece) => piece.text.length <= MOST_AT_ONCE) ? pieces : undefined;
}
