import type { JsonObject } from '#shared/json.ts';
import type { ChatFunction } from '../../wire/chat-request.ts';
import {
  argumentParts,
  type CallFormat,
  CHANNELS,
  HARMONY_THOUGHTS,
  openings,
  piecesOf,
  type ThoughtFormat,
} from './formats.ts';
import { Gbnf, literal, SPACE } from './gbnf.ts';
import { allowedTypes, fieldsOf, listedValues, resolved } from './json-schema.ts';
import { inAnyOrder, SchemaGrammar } from './schema-grammar.ts';
import { allowingUnset } from './unset-arguments.ts';

/** What a reply may consist of. */
export interface ReplyShape {
  thoughts: ThoughtFormat;
  calls?: { format: CallFormat; tools: ChatFunction[]; isRequired?: boolean; isSingle?: boolean };
  answerSchema?: JsonObject;
}

export type ReplyStage = 'start' | 'thought' | 'after-thought';

function patternRule(pattern: string, slots: Record<string, string>): string {
  return piecesOf(pattern)
    .map((piece) => (piece.trim() ? (slots[piece] ?? literal(piece)) : SPACE))
    .join(' ');
}

function taggedArguments(gbnf: Gbnf, argument: string, root: JsonObject): string {
  const { head, padding, end, tail } = argumentParts(argument);
  const json = new SchemaGrammar(gbnf, root);
  const members = fieldsOf(resolved(root, root), root).map(({ name, schema, isRequired }) => {
    const types = allowedTypes(schema, root);
    const listed = listedValues(resolved(schema, root))?.map((value) =>
      literal(typeof value === 'string' ? value : JSON.stringify(value)),
    );
    const isText = !listed && (types.length === 0 || types.includes('string'));
    const value = isText
      ? gbnf.textEndedBy(end)
      : `${listed ? gbnf.anyOf(listed) : json.value(schema)} ${literal(padding + end)}`;
    const rule = `${patternRule(head, { $key: literal(name) })} ${literal(padding)} ${value} ${patternRule(tail, {})}`;
    return { rule: gbnf.anyOf([rule]), isRequired };
  });
  return inAnyOrder(gbnf, members, '');
}

function argumentsRule(gbnf: Gbnf, { argument, quote }: CallFormat, tool: ChatFunction): string {
  const parameters = allowingUnset(tool.parameters);
  if (argument) return taggedArguments(gbnf, argument, parameters);
  return new SchemaGrammar(gbnf, parameters, { quote }).value({ ...parameters, type: 'object' });
}

/** For each marker that opens calls, the rule for all that follows it. */
function callRules(gbnf: Gbnf, { format, tools, isSingle }: NonNullable<ReplyShape['calls']>): Map<string, string> {
  const args = new Map(tools.map((tool) => [tool.name, argumentsRule(gbnf, format, tool)]));
  const call = (pattern: string, only?: string) =>
    gbnf.anyOf(
      (only ? [only] : [...args.keys()]).map((name) =>
        patternRule(pattern, { $name: literal(name), $id: '[0-9a-zA-Z_]{1,24}', $args: args.get(name) ?? '' }),
      ),
    );
  const { separator, spellings, close = '' } = format;
  const more =
    separator === undefined || isSingle
      ? ''
      : `(${patternRule(separator, {})} ${gbnf.anyOf(spellings.map((spelling) => call(spelling)))})*`;
  const rules = new Map<string, string>();
  for (const { marker, rest, tool } of openings(format, [...args.keys()])) {
    const rule = `${call(rest, tool)} ${more} ${patternRule(close, {})} ${SPACE}`;
    const other = rules.get(marker);
    rules.set(marker, gbnf.anyOf(other ? [other, rule] : [rule]));
  }
  return rules;
}

/**
 * Leaves thought and text free, and holds calls and a JSON answer to their schemas. It covers the whole of a call,
 * because one token may close a value and the call around it, as `"}}` does. Null where nothing needs holding.
 */
export function replyGrammar({ thoughts, calls, answerSchema }: ReplyShape, stage: ReplyStage): string | null {
  if (!calls && !answerSchema && thoughts !== HARMONY_THOUGHTS) return null;
  const gbnf = new Gbnf();
  const markers = calls ? callRules(gbnf, calls) : new Map<string, string>();
  const callsAtOnce = [...markers].map(([marker, rule]) => `${literal(marker)} ${rule}`);
  const json =
    answerSchema && `${new SchemaGrammar(gbnf, answerSchema, { keepsOrder: true }).value(answerSchema)} ${SPACE}`;
  const restOfThought = gbnf.textEndedBy(thoughts.close);
  const thought = `${literal(thoughts.open)} ${restOfThought}`;

  if (thoughts === HARMONY_THOUGHTS) {
    const next = literal(CHANNELS.next);
    const final = gbnf.anyOf([CHANNELS.final, CHANNELS.finalJson].map(literal));
    const last = gbnf.anyOf([...callsAtOnce, ...(calls?.isRequired ? [] : [`${final} ${json ?? '.*'}`])]);
    const preamble = calls && !json ? `(${literal(CHANNELS.preamble)} ${restOfThought} ${next})?` : '';
    const reply = `${preamble} ${last}`;
    if (stage === 'start') return gbnf.text(`(${thought} ${next})* ${reply}`);
    return gbnf.text(`${stage === 'thought' ? restOfThought : ''} ${next} ${reply}`);
  }

  const reply =
    json || calls?.isRequired
      ? `${SPACE} ${gbnf.anyOf([...callsAtOnce, ...(json && !calls?.isRequired ? [json] : [])])}`
      : gbnf.textUntil(markers, { mayEnd: true });
  if (stage === 'start') return gbnf.text(`(${SPACE} ${thought})? ${reply}`);
  return gbnf.text(`${stage === 'thought' ? restOfThought : ''} ${reply}`);
}
