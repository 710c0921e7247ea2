import { ACTIONS } from './actions.ts';
import { type Choice, CHOICES } from './choices.ts';
import { FILLERS } from './fillers.ts';
import { BROADER } from './kinds.ts';
import { SETTINGS } from './settings.ts';
import { THINGS } from './things.ts';

/** The concept of a word that adds nothing. */
const FILLER = '';

export function formsOf(list: string): string[] {
  return list.split(',').map((form) => form.trim().replace(/\s+/g, ' '));
}

export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** A pattern that matches any of the forms, the longest first. */
export function anyOf(forms: Iterable<string>): string {
  return [...forms]
    .sort((a, b) => b.length - a.length)
    .map((form) => form.replace(/[$^.*+?()[\]{}|\\]/g, '\\$&'))
    .join('|');
}

function byForm(table: Record<string, string>): [string, string][] {
  return Object.entries(table).flatMap(([concept, list]) =>
    formsOf(list).map((form): [string, string] => [form, concept]),
  );
}

const exclusiveSets = CHOICES.flatMap((choice) => choice.exclusive.map((list) => ({ choice, values: wordSet(list) })));
const choiceBySetting = new Map<string, Choice>();
const rivalsBySetting = new Map<string, Set<string>>();
for (const { choice, values } of exclusiveSets) {
  for (const value of values) {
    choiceBySetting.set(value, choice);
    const others = [...values].filter((other) => other !== value);
    rivalsBySetting.set(value, new Set([...(rivalsBySetting.get(value) ?? []), ...others]));
  }
}

export const actionByForm: ReadonlyMap<string, string> = new Map(byForm(ACTIONS));
export const conceptByForm: ReadonlyMap<string, string> = new Map([
  ...byForm({ [FILLER]: FILLERS }),
  ...byForm(THINGS),
  ...[...choiceBySetting.keys()]
    .filter((value) => !(value in SETTINGS))
    .map((value): [string, string] => [value, value]),
  ...byForm(SETTINGS),
]);

const lineages = new Map(Object.entries(BROADER).map(([concept, list]) => [concept, [concept, ...list.split(' ')]]));

/** The concept, then everything it is a kind of. */
export function lineageOf(concept: string): string[] {
  return lineages.get(concept) ?? [concept];
}

/** What a setting chooses. Undefined for any other concept. */
export function choiceOf(concept: string): Choice | undefined {
  return lineageOf(concept)
    .map((kind) => choiceBySetting.get(kind))
    .find(Boolean);
}

export function excludeEachOther(a: string, b: string): boolean {
  const [left, right] = [lineageOf(a), lineageOf(b)];
  if (left.includes(b) || right.includes(a)) return false;
  return left.some((one) => right.some((other) => rivalsBySetting.get(one)?.has(other)));
}
