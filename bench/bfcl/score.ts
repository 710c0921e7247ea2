import { isJsonObject } from '#shared/json.ts';

/** The leaderboard too compares text without case, spaces and punctuation. */
const plain = (text: string): string => text.toLowerCase().replace(/[\s,./\-_*^'"]/g, '');

function isSame(value: unknown, right: unknown): boolean {
  if (typeof value === 'string' && typeof right === 'string') return plain(value) === plain(right);
  if (isJsonObject(right)) return hasRightArguments(value, right);
  if (!Array.isArray(value) || !Array.isArray(right)) return value === right;
  return value.length === right.length && value.every((item, at) => isSame(item, right[at]));
}

export function hasRightArguments(given: unknown, accepted: Record<string, unknown>): boolean {
  if (!isJsonObject(given)) return false;
  const names = Object.keys({ ...given, ...accepted });
  return names.every((name) => [accepted[name]].flat().some((right) => isSame(given[name] ?? '', right)));
}
