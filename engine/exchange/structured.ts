import { parseDocument, visit } from 'yaml';
import { messageOf, StudioError } from '#shared/errors.ts';
import { requireJsonWithinLimits, tooDeep, tooLong } from '#shared/exchange/json-limits.ts';
import { LIMITS, requireSize } from '#shared/exchange/limits.ts';
import { SpelledNumber, spelled } from '../workspace/read/plain-values.ts';
import { jsonFault } from '#runtime/formats/json-fault.ts';
import { spacingFault } from '../workspace/read/spacing.ts';
import { withUnixLineEnds } from '#runtime/formats/decode.ts';

function requireWithinLimits(value: unknown, where: string, depth = 0): void {
  if (typeof value !== 'object' || value === null || value instanceof SpelledNumber) return;
  if (depth >= LIMITS.nesting) throw tooDeep(where);
  if (Array.isArray(value) && value.length > LIMITS.rows) throw tooLong(where);
  for (const item of Object.values(value)) requireWithinLimits(item, where, depth + 1);
}

function hasNumber(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.values(value).some(hasNumber) : typeof value === 'number';
}

/** Parsing YAML is slow, so what is plainly beyond a limit is refused from its text. */
function requirePlausibleYaml(text: string, name: string): void {
  requireSize(name, Buffer.byteLength(text), LIMITS.yamlBytes);
  const firstItem = /^ *- /m.exec(text)?.[0];
  if (firstItem && text.split(`\n${firstItem}`, LIMITS.rows + 2).length > LIMITS.rows + 1) throw tooLong(name);
  const openings = /^[\s[{]*/.exec(text)?.[0].replace(/\s/g, '') ?? '';
  if (openings.length > LIMITS.nesting) throw tooDeep(name);
}

/** A number that JavaScript would spell differently comes back as a `SpelledNumber`. */
export function parseJson(text: string, name: string, firstLine = 1): unknown {
  requireJsonWithinLimits(text, name);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw jsonFault(text, name, firstLine);
  }
  // Asking for each value's spelling makes parsing several times slower.
  if (!hasNumber(value)) return value;
  return JSON.parse(text, (_key, item: unknown, context?: { source?: string }) => spelled(item, context?.source));
}

/** Numbers come back as in `parseJson`. */
export function parseYaml(written: string, name: string, firstLine = 1): unknown {
  const text = withUnixLineEnds(written);
  requirePlausibleYaml(text, name);
  let value: unknown;
  try {
    const document = parseDocument(text, { merge: true, prettyErrors: false, logLevel: 'error' });
    const [fault] = document.errors;
    if (fault?.code === 'RESOURCE_EXHAUSTION') throw tooDeep(name);
    const spacing = spacingFault(text, document);
    if (spacing) {
      throw new StudioError(
        'invalid',
        `${name}, line ${firstLine + text.slice(0, spacing.offset).split('\n').length - 1}: ${spacing.cause}`,
      );
    }
    if (fault) {
      const line = firstLine + text.slice(0, fault.pos[0]).split('\n').length - 1;
      const cause =
        fault.code === 'MULTIPLE_DOCS'
          ? 'a second document starts here. Put everything in one list'
          : `this is not valid YAML. ${fault.message}`;
      throw new StudioError('invalid', `${name}, line ${line}: ${cause}.`);
    }
    visit(document, {
      Scalar(key, node) {
        if (key !== 'key') node.value = spelled(node.value, node.source);
      },
    });
    // Each test may refer to one shared anchor; anchors that multiply each other are refused.
    value = document.toJS({ maxAliasCount: Math.max(100, text.length / 4) });
  } catch (error) {
    if (error instanceof StudioError) throw error;
    throw error instanceof RangeError ? tooDeep(name) : new StudioError('invalid', `${name}: ${messageOf(error)}.`);
  }
  requireWithinLimits(value, name);
  return value;
}

/** A parsed value as one cell of text. */
export function asText(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (value instanceof SpelledNumber) return value.source;
  if (typeof value === 'string') return value;
  return JSON.stringify(value, (_key, item: unknown) => (item instanceof SpelledNumber ? item.source : item));
}
