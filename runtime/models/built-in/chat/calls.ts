import { isJson, type JsonObject } from '#shared/json.ts';
import type { ChatFunction } from '../../wire/chat-request.ts';
import { argumentParts, type CallFormat, piecesOf } from './formats.ts';
import { allowedTypes, fieldsOf, resolved } from './json-schema.ts';
import { allowingUnset, droppingUnset } from './unset-arguments.ts';

export interface Call {
  name: string;
  /** JSON. */
  arguments: string;
}

const SLOTS: Record<string, string> = {
  $name: '(?<name>[^\\s"<>[{]+)',
  $id: '\\w+',
  $key: '(?<key>[^<>\\n]+)',
};

class Cursor {
  readonly text: string;
  at = 0;

  constructor(text: string) {
    this.text = text;
  }

  /** Moves past the pattern and gives its slots, or stays where it is. */
  take(pattern: string): Record<string, string> | undefined {
    const pieces = piecesOf(pattern).map((piece) => (piece.trim() ? (SLOTS[piece] ?? RegExp.escape(piece)) : '\\s*'));
    const expression = new RegExp(pieces.join(''), 'y');
    expression.lastIndex = this.at;
    const match = expression.exec(this.text);
    if (!match) return undefined;
    this.at += match[0].length;
    return { ...match.groups };
  }
}

/** Gives the object as JSON, with its numbers as they were written. */
function takeObject(cursor: Cursor, quote: string | undefined): string | undefined {
  const mark = RegExp.escape(quote ?? '"');
  const text = quote ? `${mark}(?<text>.*?)${mark}` : String.raw`"(?:[^"\\]|\\.)*"`;
  const key = quote ? String.raw`|(?<=[{,]\s*)(?<key>[^\s:,{}[\]<"][^:,{}[\]<"]*)(?=:)` : '';
  const tokens = new RegExp(`${text}${key}|.`, 'gs');
  tokens.lastIndex = cursor.at;
  let json = '';
  let depth = 0;
  for (const { 0: token, groups, index } of cursor.text.matchAll(tokens)) {
    const bare = groups?.text ?? groups?.key;
    json += bare === undefined ? token : JSON.stringify(bare);
    depth += token === '{' ? 1 : token === '}' ? -1 : 0;
    if (depth > 0) continue;
    cursor.at = index + token.length;
    return token === '}' && isJson(json) ? json : undefined;
  }
  return undefined;
}

/** A value between tags is text, unless the schema allows another type that it reads as. */
function taggedValue(text: string, key: string, parameters: JsonObject): string {
  const field = fieldsOf(resolved(parameters, parameters), parameters).find(({ name }) => name === key);
  const types = allowedTypes(field?.schema, parameters);
  if (!isJson(text)) return JSON.stringify(text);
  const value: unknown = JSON.parse(text);
  const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  const isAllowed = types.length === 0 || types.includes(type) || (type === 'number' && types.includes('integer'));
  const isData = !types.includes('string') || (isAllowed && type !== 'string');
  return isData ? text.trim() : JSON.stringify(text);
}

function takeTags(cursor: Cursor, argument: string, parameters: JsonObject): string | undefined {
  const { head, padding, end, tail } = argumentParts(argument);
  const pairs: string[] = [];
  for (let key; (key = cursor.take(head)?.key);) {
    const stop = cursor.text.indexOf(end, cursor.at);
    if (stop < 0) return undefined;
    const text = cursor.text.slice(cursor.at, stop);
    pairs.push(`${JSON.stringify(key)}:${taggedValue(padding ? text.replace(/^\n|\n$/g, '') : text, key, parameters)}`);
    cursor.at = stop + end.length;
    cursor.take(tail);
  }
  return `{${pairs.join(',')}}`;
}

function takeCall(cursor: Cursor, format: CallFormat, tools: ChatFunction[]): Call | undefined {
  const start = cursor.at;
  for (const spelling of format.spellings) {
    const [before = '', after = ''] = spelling.split('$args');
    const name = cursor.take(before)?.name;
    const tool = tools.find((candidate) => candidate.name === name);
    const args =
      tool &&
      (format.argument
        ? takeTags(cursor, format.argument, allowingUnset(tool.parameters))
        : takeObject(cursor, format.quote));
    if (tool && args && cursor.take(after)) return { name: tool.name, arguments: droppingUnset(args, tool.parameters) };
    cursor.at = start;
  }
  return undefined;
}

/** The whole calls at the start of a text. */
export function readCalls(text: string, format: CallFormat, tools: ChatFunction[]): Call[] {
  const cursor = new Cursor(text);
  const calls: Call[] = [];
  for (let lead = format.open ?? ''; cursor.take(lead); lead = format.separator ?? '') {
    const call = takeCall(cursor, format, tools);
    if (!call) break;
    calls.push(call);
  }
  return calls;
}

/** For the formats that a template asks for and does not write. All of them have JSON arguments. */
export function writeCalls(calls: Call[], { open = '', spellings, separator, close = '' }: CallFormat): string {
  const written = calls.map(({ name, arguments: args }) =>
    spellings[0].replace(/\$name|\$args/g, (slot) => (slot === '$name' ? name : args)),
  );
  return open + written.join(separator) + close;
}
