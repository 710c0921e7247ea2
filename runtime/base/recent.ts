/** Remembers the latest `size` results by key. A failure is not remembered. */
export function recent<T>(size: number): (key: string, make: () => Promise<T>) => Promise<T> {
  const results = new Map<string, Promise<T>>();
  return (key, make) => {
    const result = results.get(key) ?? make();
    results.delete(key);
    results.set(key, result);
    for (const oldest of results.keys().take(Math.max(0, results.size - size))) results.delete(oldest);
    result.catch(() => results.delete(key));
    return result;
  };
}
