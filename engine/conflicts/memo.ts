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

/** Works a result out once for each object, and forgets it with the object. */
export function oncePerObject<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const results = new WeakMap<K, V>();
  return (key) => {
    const result = results.get(key) ?? compute(key);
    results.set(key, result);
    return result;
  };
}
