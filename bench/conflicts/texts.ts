import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Conflict, Detector } from '#engine/conflicts/detector.ts';
import type { Pair } from './pairs.ts';

const PATTERNS = ['instruction-texts/*-*.md', 'tau2-bench/*/policy.md', 'skills-*/*/SKILL.md'];
const FRONT_MATTER = /^---\r?\n.*?\r?\n---\r?\n/s;

export interface RealText {
  name: string;
  text: string;
}

export function readTexts(folder: string): RealText[] {
  return globSync(PATTERNS, { cwd: folder })
    .sort()
    .map((name) => ({ name, text: readFileSync(join(folder, name), 'utf8').replace(FRONT_MATTER, '') }));
}

export function wordCount(texts: RealText[]): number {
  return texts.reduce((total, { text }) => total + (text.match(/\S*\p{L}\S*/gu)?.length ?? 0), 0);
}

/** Each text is taken to agree with itself, so every conflict inside one is an alarm to read. */
export function alarmsIn(texts: RealText[]): { name: string; conflict: Conflict }[] {
  const detector = new Detector();
  return texts.flatMap(({ name, text }) => detector.conflicts([text]).map((conflict) => ({ name, conflict })));
}

/** As after an import that splits a prompt by its headings: no sentence gets the benefit of having the same author. */
export function alarmsBetweenSections(texts: RealText[]): number {
  const detector = new Detector();
  return texts.flatMap(({ text }) => detector.conflicts(text.split(/^(?=## )/m))).length;
}

interface Planted {
  text: string;
  start: number;
  end: number;
}

/** Puts the rule in a paragraph of its own, just before a second-level heading, outside any code block. */
function plant(text: string, rule: string, turn: number): Planted {
  const isOutsideCode = (offset: number) => (text.slice(0, offset).match(/^\s*```/gm)?.length ?? 0) % 2 === 0;
  const offsets = Array.from(text.matchAll(/^## /gm), ({ index }) => index).filter(isOutsideCode);
  const at = offsets[turn % offsets.length] ?? 0;
  const before = `${text.slice(0, at)}\n## Further rules\n\n`;
  return { text: `${before}${rule}\n\n${text.slice(at)}`, start: before.length, end: before.length + rule.length };
}

export interface Planting {
  /** The two planted sides were marked against each other, each within its own bounds. */
  found: number;
  /** Of those, the ones where nothing else was newly marked. */
  exact: number;
  /** Conflicts between a planted side and a sentence of the text around it. */
  others: Conflict[];
}

/** Plants one side of each pair deep in a real text, and the other in a second text that it meets. */
export function plantPairs(texts: RealText[], pairs: Pair[]): Planting {
  const detector = new Detector();
  const result: Planting = { found: 0, exact: 0, others: [] };
  for (const [turn, { a, b }] of pairs.entries()) {
    const { text = '' } = texts[turn % texts.length] ?? {};
    const planted = [plant(text, a, turn), plant('', b, 0)];
    const plantedSides = ({ sides }: Conflict) =>
      sides.filter(({ text: index, sentence }) => {
        const { start = 0, end = 0 } = planted[index] ?? {};
        return sentence.start >= start && sentence.end <= end;
      }).length;
    const conflicts = detector.conflicts(planted.map((side) => side.text));
    const others = conflicts.filter((conflict) => plantedSides(conflict) === 1);
    const isFound = conflicts.some((conflict) => plantedSides(conflict) === 2);
    result.found += Number(isFound);
    result.exact += Number(isFound && others.length === 0);
    result.others.push(...others);
  }
  return result;
}
