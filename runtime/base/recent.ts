import { LRUCache } from 'lru-cache';

/** Gives what is remembered for the key, or makes it. One cache holds either values or promises of them. */
export type Recent<T> = <Result extends T | Promise<T>>(key: string, make: () => Result) => Result;

/** Remembers the latest `size` results by key. A failure is not remembered. */
export function recent<T>(size: number): Recent<T> {
  // By size and not by `max`, which would allocate room for every entry at once.
  const entries = new LRUCache<string, { result: unknown }>({ maxSize: size, sizeCalculation: () => 1 });
  return <Result>(key: string, make: () => Result) => {
    const known = entries.get(key);
    if (known) return known.result as Result;
    const result = make();
    entries.set(key, { result });
    if (result instanceof Promise) result.catch(() => entries.delete(key));
    return result;
  };
}
