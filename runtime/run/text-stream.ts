/** The end of a draft that may be the start of a key. It is rewritten if it turns out to be one. */
const UNFINISHED_WORD = /[\w.+/=-]/;
const LONGEST_KEY = 400;

/** Turns the drafts of a run's answers into pieces that never have to be taken back. */
export class TextStream {
  /** All that was written. */
  text = '';
  readonly #write: (piece: string) => void;
  /** How much of the present draft is written. */
  #written = 0;
  #draft = '';

  constructor(write: (piece: string) => void) {
    this.#write = write;
  }

  /** The text so far, or an empty one when the answer has ended. */
  readonly onDraft = (draft: string): void => {
    if (!draft) {
      this.#writeUpTo(this.#draft.length);
      [this.#draft, this.#written] = ['', 0];
      return;
    }
    this.#draft = draft;
    let end = draft.length;
    while (end > this.#written && draft.length - end < LONGEST_KEY && UNFINISHED_WORD.test(draft.charAt(end - 1)))
      end--;
    this.#writeUpTo(end);
  };

  /** For an answer that came whole, as from a server that does not stream. */
  finishWith(answer: string): void {
    const bare = (text: string) => text.replace(/\s/g, '');
    if (bare(this.text).endsWith(bare(answer))) return;
    this.onDraft(answer);
    this.onDraft('');
  }

  #writeUpTo(end: number): void {
    if (end <= this.#written) return;
    const piece = (this.#written === 0 && this.text ? '\n\n' : '') + this.#draft.slice(this.#written, end);
    this.#written = end;
    this.text += piece;
    this.#write(piece);
  }
}
