/**
 * For one reply, in a stream that cannot take text back. Where a chat template opens the thinking itself, a reply's
 * first words look like its answer. So they wait until its thinking has been told apart, or it has ended. Earlier
 * replies prove nothing, since a model may think in only some.
 */
export class ThinkingGuard {
  #hasPassed = false;
  #thought = '';

  /** Thinking that came apart from the text. */
  sawThought(piece: string): void {
    this.#thought += piece;
  }

  /** The thinking, or the whole reply, has ended. */
  sawEnd(): void {
    this.#hasPassed = true;
  }

  /** The text so far, or none of it. */
  allowed(text: string): string {
    // Some servers give the same thinking both ways.
    if (!this.#hasPassed && text) this.#hasPassed = this.#thought.trim() !== '' && !this.#thought.includes(text.trim());
    return this.#hasPassed ? text : '';
  }
}
