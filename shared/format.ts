const UNKNOWN = 'unknown';

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  // The first use of a locale loads its data, which is slow enough to show in a launch.
  const isShort = Number.isInteger(count) && count < 1000;
  return `${isShort ? count : count.toLocaleString('en')} ${count === 1 ? noun : nouns}`;
}

/** At most `length` characters and an ellipsis. A cut through an emoji leaves no half of it. */
export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '')}…` : text;
}

/** The first few, and how many more there are. */
export function listSome(items: readonly (string | number)[], shown = 5): string {
  const first = items.slice(0, shown).join(', ');
  return items.length > shown ? `${first} and ${items.length - shown} more` : first;
}

export function listAll(items: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}

export function formatCount(count: number | null): string {
  if (count === null) return UNKNOWN;
  if (count < 1000) return String(Math.round(count));
  const [value, unit] = count < 999_500 ? [count / 1000, 'k'] : [count / 1e6, 'M'];
  return `${value < 100 ? Number(value.toFixed(1)) : Math.round(value)}${unit}`;
}

export function formatCost(dollars: number | null): string {
  if (dollars === null) return UNKNOWN;
  if (dollars > 0 && dollars < 0.0001) return '<$0.0001';
  return `$${dollars.toFixed(dollars > 0 && dollars < 0.01 ? 4 : 2)}`;
}

export function formatPercent(share: number | null): string {
  return share === null ? UNKNOWN : `${Math.round(share * 100)}%`;
}

/** A miss must not be rounded into a hit: 79.6% is not “80%, under its threshold of 80%”. */
export function formatScore(score: number | null, threshold: number): string {
  const looksMet = score !== null && score < threshold && formatPercent(score) === formatPercent(threshold);
  return looksMet ? `${Math.floor(score * 1000) / 10}%` : formatPercent(score);
}

/** An effect in percentage points, with a true minus sign. */
export function formatPoints(effect: number): string {
  const points = Math.round(effect * 100);
  return points === 0 ? '0' : `${points > 0 ? '+' : '−'}${Math.abs(points)}`;
}

export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${Math.floor(seconds / 3600)} h ${Math.floor((seconds % 3600) / 60)} min`;
}

export function formatBytes(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  return `${Number((bytes / 1000 ** power).toFixed(1))} ${units[power]}`;
}

export function formatAge(time: number, now = Date.now()): string {
  const minutes = Math.floor((now - time) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return `${plural(Math.floor(minutes / (24 * 60)), 'day')} ago`;
}

export function formatMoment(time: number): string {
  return new Date(time).toLocaleString('en', {
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  });
}

/** A short list in full, and the start of a long one. */
export function shortList(names: string[]): string {
  return names.length > 4 ? listSome(names, 3) : new Intl.ListFormat('en').format(names);
}
