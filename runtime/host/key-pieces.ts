import { looksLikeKey, REDACTED } from './secrets.ts';

/** Less than this tells nothing about a key, and could stand in a text by chance. */
const MIN_PIECE = 8;
const TOKEN = RegExp(`[\\w.~+/=%-]{${MIN_PIECE},}`, 'g');
/** A key or a parameter may hold a name or a date, which an answer may well hold too. */
const ORDINARY = /^([a-zA-Z_.-][a-z_.-]{0,14}|-?\d{4}-\d\d-\d\d?-?)$/;

/** Hides what is left of a key that a server has shortened, or in which its stream broke off. */
export function keyPieceHider(secrets: Iterable<string>): (text: string) => string {
  const keys = [...secrets].flatMap((secret) => secret.match(TOKEN) ?? []).filter(looksLikeKey);
  const windowsOf = (key: string) =>
    Array.from({ length: key.length - MIN_PIECE + 1 }, (_, start) => key.slice(start, start + MIN_PIECE));
  const windows = new Set(keys.flatMap(windowsOf));

  function hideIn(token: string): string {
    const isPieceAt = (start: number) => windows.has(token.slice(start, start + MIN_PIECE));
    let kept = '';
    let end = 0;
    for (let start = 0; start + MIN_PIECE <= token.length; start++) {
      if (!isPieceAt(start)) continue;
      const from = Math.max(start, end);
      while (isPieceAt(start + 1)) start++;
      const piece = token.slice(from, start + MIN_PIECE);
      kept += token.slice(end, from) + (ORDINARY.test(piece) ? piece : REDACTED);
      end = start + MIN_PIECE;
    }
    return kept + token.slice(end);
  }

  return (text) => (windows.size === 0 ? text : text.replace(TOKEN, hideIn));
}
