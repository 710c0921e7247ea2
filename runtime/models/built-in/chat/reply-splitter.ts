import { type Call, readCalls } from './calls.ts';
import { openings } from './formats.ts';
import type { ReplyShape } from './reply-grammar.ts';

export type ReplyPart = 'thought' | 'text' | 'calls';
export type Show = (part: 'thought' | 'text', text: string) => void;

/** Sorts a model's output into thought, text and calls as it comes. What may be the start of a marker is held back. */
export class ReplySplitter {
  part: ReplyPart;
  readonly #shape: ReplyShape;
  readonly #show: Show;
  readonly #callMarkers: string[];
  readonly #hasShown = { thought: false, text: false };
  #held = '';
  #spaces = '';

  constructor(shape: ReplyShape, isInThought: boolean, show: Show) {
    const { calls } = shape;
    const names = calls?.tools.map(({ name }) => name) ?? [];
    this.part = isInThought ? 'thought' : 'text';
    this.#shape = shape;
    this.#show = show;
    this.#callMarkers = calls ? openings(calls.format, names).map(({ marker }) => marker) : [];
  }

  add(piece: string): void {
    this.#held += piece;
    while (this.part !== 'calls') {
      const markers = this.#markers();
      const [found] = markers
        .map((marker) => ({ marker, at: this.#held.indexOf(marker) }))
        .filter(({ at }) => at >= 0)
        .sort((a, b) => a.at - b.at);
      if (!found) return this.#release(this.#startOfPartial(markers));
      this.#release(found.at);
      // The text before it may have made a marker ordinary text.
      if (this.#markers().includes(found.marker)) this.#pass(found.marker);
    }
  }

  /** Shows what was held back, and gives the calls. */
  finish(): Call[] {
    const { calls } = this.#shape;
    if (this.part === 'calls' && calls) return readCalls(this.#held, calls.format, calls.tools);
    this.#release(this.#held.length);
    return [];
  }

  /** A thought comes before the text, so an answer can speak of `<think>`. A JSON answer has no calls in it. */
  #markers(): string[] {
    const { thoughts, answerSchema } = this.#shape;
    const { open, close, headers = [] } = thoughts;
    if (this.part === 'thought') return [close];
    if (!this.#hasShown.text) return [open, ...headers, ...this.#callMarkers];
    return answerSchema ? [] : [...headers, ...this.#callMarkers];
  }

  #pass(marker: string): void {
    if (this.part === 'text' && this.#callMarkers.includes(marker)) return void (this.part = 'calls');
    this.part = marker === this.#shape.thoughts.open ? 'thought' : 'text';
    this.#held = this.#held.slice(marker.length);
    this.#spaces = '\n\n';
  }

  #startOfPartial(markers: string[]): number {
    let at = 0;
    while (at < this.#held.length && !markers.some((marker) => marker.startsWith(this.#held.slice(at)))) at++;
    return at;
  }

  /** White space at either end of a part is the format's, not the model's. */
  #release(length: number): void {
    const part = this.part === 'thought' ? 'thought' : 'text';
    const all = this.#spaces + this.#held.slice(0, length);
    const text = this.#hasShown[part] ? all.trimEnd() : all.trim();
    this.#held = this.#held.slice(length);
    this.#spaces = all.slice(all.trimEnd().length);
    if (!text) return;
    this.#hasShown[part] = true;
    this.#show(part, text);
  }
}
