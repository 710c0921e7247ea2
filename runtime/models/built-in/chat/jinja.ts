import { Template } from '@huggingface/jinja';
import { isJsonObject, type JsonObject } from '#shared/json.ts';

/** Python gives these the text of any value. The library throws on an object, a list or null. */
const TEXT_FILTERS: unknown[] = ['string', 'upper', 'lower'];

/** A value as the library's interpreter holds it. */
interface Held {
  type: string;
  value: unknown;
}

/** JSON or a Python dictionary, spaced as Python prints them, which is what models were trained on. */
export function printed(value: unknown, scalar: (value: unknown) => string = JSON.stringify): string {
  if (Array.isArray(value)) return `[${value.map((item) => printed(item, scalar)).join(', ')}]`;
  if (!isJsonObject(value)) return scalar(value);
  const pairs = Object.entries(value).map(([key, item]) => `${scalar(key)}: ${printed(item, scalar)}`);
  return `{${pairs.join(', ')}}`;
}

function pythonScalar(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value !== 'string') return value === null ? 'None' : JSON.stringify(value);
  const json = JSON.stringify(value);
  if (value.includes("'") && !value.includes('"')) return json;
  return `'${json.slice(1, -1).replace(/\\.|'/g, (found) => ({ '\\"': '"', "'": "\\'" })[found] ?? found)}'`;
}

function unwrapped({ value }: Held): unknown {
  if (Array.isArray(value)) return (value as Held[]).map(unwrapped);
  if (!(value instanceof Map)) return value ?? null;
  return Object.fromEntries([...(value as Map<string, Held>)].map(([key, item]) => [key, unwrapped(item)]));
}

function pythonText([held]: [Held]): string {
  if (held.type === 'UndefinedValue') return '';
  return typeof held.value === 'string' ? held.value : printed(unwrapped(held), pythonScalar);
}

/** Turns `x | string` into `python_text([x]) | string`. Only inside a list can null be told from undefined. */
function routeTextFilters(node: unknown): void {
  if (typeof node !== 'object' || node === null) return;
  for (const child of node instanceof Map ? node.values() : Object.values(node)) routeTextFilters(child);
  const expression = node as { type?: string; filter?: Held; operand?: unknown };
  if (expression.type !== 'FilterExpression' || !TEXT_FILTERS.includes(expression.filter?.value)) return;
  expression.operand = {
    type: 'CallExpression',
    callee: { type: 'Identifier', value: 'python_text' },
    args: [{ type: 'ArrayLiteral', value: [expression.operand] }],
  };
}

export function compileJinja(source: string): (variables: JsonObject) => string {
  const template = new Template(source);
  routeTextFilters(template.parsed);
  return (variables) => template.render({ ...variables, python_text: pythonText });
}
