import { isJsonObject, type JsonObject, listIn } from '#shared/json.ts';
import { type Gbnf, literal, SPACE } from './gbnf.ts';
import { allowedTypes, branchesOf, fieldsOf, listedValues, merged, resolved } from './json-schema.ts';

/** llama.cpp refuses longer repetitions. A larger bound is left to whoever checks the value. */
const LONGEST_REPETITION = 1000;
const WIDEST_LISTED_RANGE = 200;
/** Free order takes a rule for each set of fields already written. */
const MOST_TRACKED_FIELDS = 6;
const EVERY_TYPE = ['object', 'array', 'string', 'number', 'boolean', 'null'];
const ANY = {};
const CHARACTER = String.raw`[^"\\\x00-\x1F] | "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{4})`;
const DIGITS = '("0" | [1-9] [0-9]{0,24})';
const COMMA = `${SPACE} "," ${SPACE}`;

export interface Member {
  rule: string;
  isRequired: boolean;
}

const numberIn = (value: unknown) => (typeof value === 'number' ? value : undefined);

function bounds(least: unknown, most: unknown): [number, number] {
  const max = Math.max(0, Math.floor(numberIn(most) ?? Infinity));
  const min = Math.min(Math.max(0, Math.ceil(numberIn(least) ?? 0)), max, LONGEST_REPETITION);
  return [min, max > LONGEST_REPETITION ? Infinity : max];
}

function repeated(rule: string, min: number, max: number): string {
  return max === 0 ? '' : `${rule}{${min},${max === Infinity ? '' : max}}`;
}

/** Members in any order, since a model that is held to the schema's order loses the arguments that it passed over. */
export function inAnyOrder(gbnf: Gbnf, members: Member[], separator: string): string {
  const required = members.filter(({ isRequired }) => isRequired);
  const tracked = (members.length > MOST_TRACKED_FIELDS ? required : members).slice(0, MOST_TRACKED_FIELDS);
  const id = gbnf.define(members, () => '');
  const after = (written: number, lead: string): string =>
    gbnf.define(`${id} ${written} ${lead}`, () => {
      const bit = (member: Member) => (tracked.includes(member) ? 1 << tracked.indexOf(member) : 0);
      const open = members.filter((member) => !(written & bit(member)));
      const next = open.map((member) => `${member.rule} ${after(written | bit(member), separator)}`);
      const mayEnd = !open.some((member) => member.isRequired && bit(member));
      return [...(next.length > 0 ? [`${lead} ${gbnf.anyOf(next)}`] : []), ...(mayEnd ? ['""'] : [])].join(' | ');
    });
  return after(0, '');
}

function inOrder(gbnf: Gbnf, members: Member[]): string {
  let [first, later] = ['""', '""'];
  for (const { rule, isRequired } of members.toReversed()) {
    first = gbnf.anyOf([`${rule} ${later}`, ...(isRequired ? [] : [first])]);
    later = gbnf.anyOf([`${COMMA} ${rule} ${later}`, ...(isRequired ? [] : [later])]);
  }
  return first;
}

interface Style {
  /** In an answer, earlier fields are meant to inform later ones. */
  keepsOrder?: boolean;
  /** See `CallFormat`. */
  quote?: string;
}

/** Rules for the values that one JSON Schema allows. It ignores `pattern`, `format` and wide ranges of numbers. */
export class SchemaGrammar {
  readonly #gbnf: Gbnf;
  readonly #root: JsonObject;
  readonly #style: Style;
  readonly #keys = new Map<unknown, symbol>();

  constructor(gbnf: Gbnf, root: JsonObject, style: Style = {}) {
    this.#gbnf = gbnf;
    this.#root = root;
    this.#style = style;
  }

  value(given: unknown): string {
    const schema = isJsonObject(given) ? given : ANY;
    const key = this.#keys.get(schema) ?? Symbol();
    this.#keys.set(schema, key);
    return this.#gbnf.define(key, () => this.#options(resolved(schema, this.#root), []).join(' | '));
  }

  #options(schema: JsonObject, entered: unknown[]): string[] {
    const listed = listedValues(schema);
    if (listed) return listed.map((value) => literal(this.#written(value)));
    const branches = branchesOf(schema).filter((branch) => !entered.includes(branch));
    const { anyOf: _anyOf, oneOf: _oneOf, ...common } = schema;
    if (branches.length > 0) {
      return branches.flatMap((branch) =>
        this.#options(merged(common, resolved(branch, this.#root)), [...entered, ...branches]),
      );
    }
    const types = allowedTypes(common, this.#root).filter(
      (type) => type === 'integer' || EVERY_TYPE.includes(type as string),
    );
    return (types.length > 0 ? types : EVERY_TYPE).map((type) => {
      if (type === 'object') return this.#object(common);
      if (type === 'array') return this.#array(common);
      if (type === 'string') return this.#string(common);
      if (type === 'boolean') return '("true" | "false")';
      return type === 'null' ? '"null"' : this.#number(common, type === 'integer');
    });
  }

  #written(value: unknown): string {
    const { quote } = this.#style;
    return quote && typeof value === 'string' ? quote + value + quote : JSON.stringify(value);
  }

  #string({ minLength, maxLength }: JsonObject): string {
    const { quote } = this.#style;
    if (quote) return `${literal(quote)} ${this.#gbnf.textEndedBy(quote)}`;
    const characters = repeated(this.#gbnf.anyOf([CHARACTER]), ...bounds(minLength, maxLength));
    return `${literal('"')} ${characters} ${literal('"')}`;
  }

  #number(schema: JsonObject, isWhole: boolean): string {
    const least = numberIn(schema.minimum) ?? -Infinity;
    const above = numberIn(schema.exclusiveMinimum) ?? -Infinity;
    const sign = Math.max(least, above) >= 0 ? '' : '"-"?';
    if (!isWhole) return `${sign} ${DIGITS} ("." [0-9]{1,24})? ([eE] [-+]? [0-9]{1,3})?`;
    const min = Math.max(Math.ceil(least), Math.floor(above) + 1);
    const below = numberIn(schema.exclusiveMaximum) ?? Infinity;
    const max = Math.min(Math.floor(numberIn(schema.maximum) ?? Infinity), Math.ceil(below) - 1);
    if (max < min || max - min > WIDEST_LISTED_RANGE) return `${sign} ${DIGITS}`;
    return this.#gbnf.anyOf(Array.from({ length: max - min + 1 }, (_, step) => literal(String(min + step))));
  }

  #array({ items, prefixItems, minItems, maxItems }: JsonObject): string {
    const tuple = listIn(prefixItems ?? items).map((item) => this.value(item));
    const [min, max] = bounds(minItems, maxItems);
    const item = this.value(items);
    const more = repeated(this.#gbnf.anyOf([`${COMMA} ${item}`]), Math.max(0, min - 1), Math.max(0, max - 1));
    const list = max === 0 ? '' : this.#gbnf.anyOf([`${item} ${more}`, ...(min === 0 ? [''] : [])]);
    return `"[" ${SPACE} ${tuple.length > 0 ? tuple.join(` ${COMMA} `) : list} ${SPACE} "]"`;
  }

  #object(schema: JsonObject): string {
    const { quote, keepsOrder } = this.#style;
    const pair = (key: string, value: unknown) => `${key} ":" ${SPACE} ${this.value(value)}`;
    const members = fieldsOf(schema, this.#root).map(({ name, schema: field, isRequired }) => ({
      rule: this.#gbnf.anyOf([pair(literal(quote ? name : JSON.stringify(name)), field)]),
      isRequired,
    }));
    const { additionalProperties: others = Boolean(schema.patternProperties) || members.length === 0 } = schema;
    if (others !== false) {
      const other = this.#gbnf.anyOf([pair(quote ? '[^:,{}<" \\n] [^:,{}<"\\n]*' : this.#string({}), others)]);
      members.push({ rule: this.#gbnf.anyOf([`${other} (${COMMA} ${other})*`]), isRequired: false });
    }
    const inside = keepsOrder ? inOrder(this.#gbnf, members) : inAnyOrder(this.#gbnf, members, COMMA);
    return `"{" ${SPACE} ${inside} ${SPACE} "}"`;
  }
}
