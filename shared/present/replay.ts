import type { Turn } from './story.ts';

export const PACES = [0.5, 1, 2, 4];

const STEP_MS = 700;
const READING_MS = { least: 1400, most: 6000, perCharacter: 12 };

/** A moment at which the audience sees something change. */
export interface Beat {
  /** The position of the last event that has happened. */
  at: number;
  /** How long to stay on it at normal pace. */
  ms: number;
}

/** Recorded times would make an audience sit through slow models and coffee breaks, so the pace is one for reading. */
export function beatsOf(turns: readonly Turn[]): Beat[] {
  const beats = new Map<number, number>();
  const add = (at: number | null, text?: string) => {
    if (at === null) return;
    const { least, most, perCharacter } = READING_MS;
    const ms = text === undefined ? STEP_MS : Math.min(most, least + text.length * perCharacter);
    beats.set(at, Math.max(ms, beats.get(at) ?? 0));
  };
  for (const turn of turns) {
    add(turn.at, turn.request);
    for (const { at, endedAt } of [...turn.steps, ...turn.parts]) [at, endedAt].forEach((position) => add(position));
    for (const part of turn.parts) {
      add(part.at, part.kind === 'approval' ? part.details.map(({ value }) => value).join('') : part.text);
    }
    add(turn.endedAt);
  }
  return [...beats].map(([at, ms]) => ({ at, ms })).sort((a, b) => a.at - b.at);
}
