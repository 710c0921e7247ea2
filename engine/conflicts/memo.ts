/** Remembers the most recently used results: at least `capacity` of them, and at most twice as many. */
export class Memo<V> {
  #recent = new Map<string, V>();
  #older = new Map<string, V>();
  readonly #capacity: number;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get(key: string, compute: () => V): V {
    const known = this.#recent.get(key);
    if (known !== undefined) return known;
    const value = this.#older.get(key) ?? compute();
    if (this.#recent.size >= this.#capacity) [this.#older, this.#recent] = [this.#recent, new Map<string, V>()];
    this.#recent.set(key, value);
    return value;
  }
}
