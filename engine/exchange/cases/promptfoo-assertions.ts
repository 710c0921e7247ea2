import { isJsonObject } from '#shared/json.ts';
import { asText } from '../structured.ts';

export interface Assertion {
  type: string;
  value?: unknown;
}

const CODE_TYPES = ['javascript', 'python', 'ruby', 'webhook'];
const ALIASES: Record<string, string> = { fn: 'javascript', eval: 'javascript', grade: 'llm-rubric' };
const OTHER_TYPES = `answer-relevance bleu classifier contains-html contains-json contains-sql contains-xml
  context-faithfulness context-recall context-relevance conversation-relevance cost finish-reason gleu guardrails is-html
  is-refusal is-sql is-valid-function-call is-valid-openai-function-call is-valid-openai-tools-call is-xml latency
  levenshtein max-score meteor moderation perplexity perplexity-score pi rouge-n select-best tool-call-f1 word-count`;

function listOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.map(asText);
  const items = asText(value).match(/\s*"[^"]*"\s*(?=,|$)|[^,]+/g) ?? [];
  return items.map((item) => item.trim().replace(/^"(.*)"$/s, '$1')).filter(Boolean);
}

function jsonCheck(value: unknown): unknown[] {
  if (isJsonObject(value)) return [{ json: value }];
  if (!asText(value)) return [{ json: true }];
  try {
    return [{ json: JSON.parse(asText(value)) as unknown }];
  } catch {
    return [];
  }
}

const one = (kind: string) => (value: unknown) => (asText(value) ? [{ [kind]: asText(value) }] : []);
const each = (kind: string) => (value: unknown) => listOf(value).map((item) => ({ [kind]: item }));
const agrees = (value: unknown) => (Array.isArray(value) ? [{ answer: listOf(value) }] : one('answer')(value));

/** The studio's text checks ignore letter case, so `contains` and `icontains` give the same. */
const CONVERSIONS = new Map<string, (value: unknown) => unknown[]>([
  ['contains', one('contains')],
  ['contains-all', each('contains')],
  ['contains-any', (value) => [{ contains_any: listOf(value) }]],
  ['not-contains', one('not_contains')],
  ['not-contains-any', each('not_contains')],
  ['equals', one('equals')],
  ['starts-with', one('starts_with')],
  ['regex', one('matches')],
  ['not-regex', (value) => [{ matches: `^(?![\\s\\S]*?(?:${asText(value)}))` }]],
  ['is-json', jsonCheck],
  ['llm-rubric', one('judge')],
  ['not-llm-rubric', (value) => [{ judge: `Does not meet this rubric: ${asText(value)}` }]],
  ['model-graded-closedqa', one('judge')],
  ['g-eval', (value) => (Array.isArray(value) ? each('judge') : one('judge'))(value)],
  ['similar', agrees],
  ['factuality', agrees],
  ['model-graded-factuality', agrees],
]);

const KNOWN_TYPES = new Set([...CONVERSIONS.keys(), ...CODE_TYPES, ...OTHER_TYPES.split(/\s+/)]);

function plainType(type: string): string {
  return type.replace(/^(not-)?icontains/, '$1contains');
}

/** An `__expected` cell: `[not-]type[(threshold)][:value]`, or else the expected answer. */
export function parseAssertion(cell: string): Assertion {
  const [, not = '', word = '', value] = /^(not-)?([a-z\d-]+)(?:\([\d.]+\))?(?::(.*))?$/s.exec(cell) ?? [];
  const type = Object.hasOwn(ALIASES, word) ? (ALIASES[word] ?? word) : word;
  return KNOWN_TYPES.has(plainType(type))
    ? { type: not + type, value: value?.trim() }
    : { type: 'factuality', value: cell };
}

export function isScript(reference: string): boolean {
  return /\.(?:[cm]?[jt]s|py|rb|sh)(?::[\w.]+)?$/i.test(reference);
}

/** The studio's checks for an assertion, or the reason why there are none. Code is only ever named. */
export function convertAssertion({ type, value }: Assertion, notes: Set<string>): unknown[] | string {
  const text = asText(value);
  const isReference = /^(?:file:\/\/|package:)/.test(text);
  const excerpt = text && `: ${text.replace(/\s+/g, ' ').slice(0, 80)}`;
  if (CODE_TYPES.includes(type.replace(/^not-/, '')) || (isReference && isScript(text))) {
    return `Unsupported check, ${isReference ? 'a script' : type} (code is never run)${excerpt}`;
  }
  if (isReference) return `Unsupported check, ${type} with a value from another file${excerpt}`;
  if (type === 'similar') notes.add('“similar” compares embeddings. It became an “answer” check with the same text.');
  const checks = CONVERSIONS.get(plainType(type))?.(value) ?? [];
  return checks.length > 0 ? checks : `Unsupported check, ${type}${excerpt}`;
}
