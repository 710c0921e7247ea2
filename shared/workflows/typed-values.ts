import { StudioError } from '../errors.ts';
import { listSome } from '../format.ts';
import { shownValue } from '../records/values.ts';
import { typedNumber } from '../tools/typed-number.ts';
import { asText } from './template.ts';
import type { Workflow, WorkflowInput } from './workflow.ts';
import { jsonOrText } from '../tools/exact-json.ts';

/** Letter case, emphasis, quotation marks and a closing full stop are how people and models write, not what they mean. */
export function folded(value: unknown): string {
  return asText(value)
    .normalize('NFKC')
    .trim()
    .replace(/^(?:\*{1,3}|[`"“])([^*`"“”]+)(?:\*{1,3}|[`"”])[.!。]?$/, '$1')
    .replace(/[.!。]$/, '')
    .toLowerCase();
}

export function asYesOrNo(value: unknown): boolean | undefined {
  const word = folded(value);
  return /^(?:true|yes|y|是)$/.test(word) || (/^(?:false|no|n|否)$/.test(word) ? false : undefined);
}

export function asNumber(value: unknown): number | undefined {
  const number = typeof value === 'string' ? typedNumber(folded(value)) : value;
  return typeof number === 'number' ? number : undefined;
}

const FENCED = /^```\w*\r?\n([^]*?)^```/m;
const LEAD_IN = /^#+\s|[:：]\**$/;
const LIST_MARK = /^(?:[-*•]|\d+[.)])\s+/;

/** In a list with bullets or numbers, a lead-in or a closing remark is no item, and an indented line goes on with one. */
function itemsIn(text: string): string[] {
  // A block of code belongs to the item above it.
  const lines = text.replace(new RegExp(FENCED, 'gm'), (code) => code.replace(/^/gm, '  ')).split(/\r\n?|\n/);
  const depth = (line: string) => line.search(/\S/);
  const first = lines.find((line) => LIST_MARK.test(line.trim()));
  const opening = lines.slice(0, lines.indexOf(first ?? '')).findLast((line) => line.trim());
  const isMarked =
    first !== undefined &&
    (opening === undefined || LEAD_IN.test(opening.trim()) || lines.filter((line) => LIST_MARK.test(line)).length > 1);
  if (!isMarked) return lines.flatMap((line) => line.trim() || []);
  const items: string[] = [];
  for (const [at, line] of lines.entries()) {
    const words = line.trim();
    const standsAlone = !lines[at - 1]?.trim() || !lines[at + 1]?.trim();
    const isRemark = LEAD_IN.test(words) || (standsAlone && /\s.*[.!?]$|[。！？]$/.test(words));
    if (depth(line) > depth(first) + 1 && items.length > 0) items.push(`${items.pop()}\n${words}`);
    else if (LIST_MARK.test(words) || (words && !isRemark)) items.push(words.replace(LIST_MARK, ''));
  }
  return items;
}

/** A text is a JSON list, or has an item on each line. Other JSON, or a list that is cut short, is none. */
export function asList(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return value as unknown[];
  if (typeof value !== 'string') return undefined;
  const fence = FENCED.exec(value);
  const isInList = value
    .slice(0, fence?.index ?? 0)
    .split('\n')
    .some((line) => LIST_MARK.test(line));
  const text = isInList ? value : (fence?.[1] ?? value);
  const parsed = jsonOrText(text);
  if (Array.isArray(parsed)) return parsed as unknown[];
  return /^\s*(?:\[\s*["'{]|\{\s*["'])/.test(text) ? undefined : itemsIn(text);
}

type Wanted = Partial<Pick<WorkflowInput, 'type' | 'options'>>;

/** What a person typed, as the type that is asked for. `subject` starts the sentence that refuses it. */
export function typedValue(given: unknown, { type = 'text', options }: Wanted, subject: string): unknown {
  const refuse = (wanted: string): never => {
    throw new StudioError('invalid', `${subject} must be ${wanted}, not ${shownValue(given)}.`);
  };
  if (options?.length)
    return (
      options.find((option) => folded(option) === folded(given)) ??
      refuse(`one of ${listSome(options.map(String), 12)}`)
    );
  if (type === 'number') return asNumber(given) ?? refuse('a number such as 1250.5');
  if (type === 'boolean') return asYesOrNo(given) ?? refuse('yes or no');
  return type === 'list' || type === 'files' ? (asList(given) ?? refuse('a list')) : asText(given);
}

/** Every input with its type or its default. Refuses one that is missing or unknown. */
export function readInputs({ name, inputs }: Workflow, given: Record<string, unknown>): Record<string, unknown> {
  const unknown = Object.keys(given).find((key) => !Object.hasOwn(inputs, key));
  if (unknown !== undefined) {
    const known = listSome(Object.keys(inputs), 12) || 'none';
    throw new StudioError('invalid', `${name} has no input “${unknown}”. Its inputs: ${known}.`);
  }
  return Object.fromEntries(
    Object.entries(inputs).map(([key, input]) => {
      const value = (Object.hasOwn(given, key) ? given[key] : undefined) ?? input.default;
      if (value === undefined) throw new StudioError('invalid', `${name} needs the input “${key}”.`);
      return [key, typedValue(value, input, `“${key}”`)];
    }),
  );
}
