import type { TaskCard } from '../workspace/agent.ts';

export type TaskInput = NonNullable<TaskCard['inputs']>[number];

const PLACEHOLDER = /\{([^{}]+)\}/g;

/** Cards by topic, both in the order in which they were written. Cards with no topic come under the empty one. */
export function byTopic(tasks: readonly TaskCard[]): [string, TaskCard[]][] {
  return [...Map.groupBy(tasks, ({ topic }) => topic?.trim() ?? '')];
}

export function startingValue(input: TaskInput): string {
  return input.default ?? input.options?.[0] ?? '';
}

/** Fills `{name}` for the card's inputs in one pass. Other braces, and braces in what was typed, stay as they are. */
export function taskMessage(task: TaskCard, values: ReadonlyMap<string, string>): string {
  return task.message.replace(PLACEHOLDER, (whole, name: string) => {
    const input = task.inputs?.find((candidate) => candidate.name === name);
    return input ? (values.get(name) ?? startingValue(input)).trim() : whole;
  });
}

/** What would surprise the author of a card when it is used. */
export function taskWarnings({ message, inputs = [] }: TaskCard): string[] {
  const used = new Set(Array.from(message.matchAll(PLACEHOLDER), ([, name]) => name));
  const names = inputs.map(({ name }) => name);
  return [
    ...(message.trim() ? [] : ['The card has no message, so it is not shown.']),
    ...names.filter((name) => !used.has(name)).map((name) => `The message does not use {${name}}.`),
    ...names.filter((name, index) => names.indexOf(name) < index).map((name) => `Two inputs are called “${name}”.`),
    ...[...used]
      .filter((name) => name !== undefined && !names.includes(name))
      .map((name) => `No input is called “${name}”, so {${name}} is sent as written.`),
  ];
}
