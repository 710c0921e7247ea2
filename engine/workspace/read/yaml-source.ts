import { type Document, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, parseDocument, visit } from 'yaml';
import type { z } from 'zod';
import { messageOf } from '#shared/errors.ts';
import { LIMITS } from '#shared/exchange/limits.ts';
import { formatBytes } from '#shared/format.ts';
import type { Place } from '#shared/workspace/workspace.ts';
import { FileFault, fileProblem } from '../file-fault.ts';
import { refuseMergeMarkers } from '../text-file.ts';
import { plainValue, spelled, type ValuePath } from './plain-values.ts';
import { conform } from './schema-issues.ts';
import { spacingFault } from './spacing.ts';

/** Lets a large suite share one anchor, and still stops aliases that multiply. */
const MAX_ALIASES = 50_000;

/** About what ordinary YAML has at the limit for an import. */
const MAX_TOKENS = 3_000_000;

/** What parsing costs goes by the tokens, so a suite that is large for a few long texts is let through. */
function refuseOversized(file: string, text: string): void {
  if (text.length <= LIMITS.yamlBytes || new Lexer().lex(text).drop(MAX_TOKENS).next().done) return;
  const message = `This file is over the limit of ${formatBytes(LIMITS.yamlBytes)} for YAML. Keep many cases in a JSON Lines file, and rows in a table.`;
  throw new FileFault(fileProblem(file, 'too-large', message));
}

/** Parsed YAML that knows where each of its values was written. */
export class YamlSource {
  readonly file: string;
  readonly text: string;
  readonly document: Document.Parsed;
  /** Everything in the file, unknown keys included. */
  readonly value: unknown;
  readonly #lines = new LineCounter();
  readonly #firstLine: number;

  constructor(file: string, text: string, firstLine = 1) {
    this.file = file;
    this.text = text;
    this.#firstLine = firstLine;
    refuseOversized(file, text);
    refuseMergeMarkers(file, text);
    const options = { lineCounter: this.#lines, prettyErrors: false, merge: true, logLevel: 'silent' } as const;
    this.document = parseDocument(text.replace(/\r(?!\n)/g, '\n'), options);
    const [error] = this.document.errors;
    if (error) throw this.#spacingFault() ?? this.#syntaxFault(error.message, error.pos[0]);
    try {
      visit(this.document, {
        Scalar(position, node) {
          if (typeof node.value !== 'number') return;
          node.value = position === 'key' ? node.source : spelled(node.value, node.source);
        },
      });
      this.value = plainValue(this.document.toJS({ maxAliasCount: MAX_ALIASES }) ?? {});
    } catch (cause) {
      throw this.#syntaxFault(cause instanceof RangeError ? 'It is nested too deeply' : messageOf(cause), 0);
    }
  }

  #syntaxFault(reason: string, offset: number): FileFault {
    const language = this.file.endsWith('.json') ? 'JSON' : 'YAML';
    const cause = /^\s*```/.test(this.text)
      ? 'Remove the ``` lines that were copied with it'
      : reason.replace(/\.$/, '');
    const message = `This is not valid ${language}. ${cause}.`;
    return new FileFault({ kind: 'syntax', message, place: this.#placeAt(offset) });
  }

  #spacingFault(): FileFault | undefined {
    const fault = spacingFault(this.text, this.document);
    return fault && this.faultAt(fault.cause, fault.offset);
  }

  faultAt(message: string, offset: number): FileFault {
    return new FileFault({ kind: 'syntax', message, place: this.#placeAt(offset) });
  }

  #placeAt(offset: number): Place {
    const { line, col } = this.#lines.linePos(offset);
    const [start, end] = this.#lines.lineStarts.slice(line - 1, line + 1);
    const text = this.text.slice(start, end).trim().slice(0, 400);
    return { file: this.file, line: line + this.#firstLine - 1, column: col, text };
  }

  /** Where the value at this path starts, or as near to it as the file goes. */
  placeOf(path: ValuePath): Place {
    let node: unknown = this.document.contents;
    let offset = 0;
    for (const key of path) {
      const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined;
      node = isSeq(node) && typeof key === 'number' ? node.items[key] : pair?.value;
      const start = pair?.key ?? node;
      if (isNode(start)) offset = start.range?.[0] ?? offset;
    }
    return this.#placeAt(offset);
  }

  as<T>(schema: z.ZodType<T>): T {
    try {
      return conform(schema, this.value, (path) => this.placeOf(path));
    } catch (error) {
      throw this.#spacingFault() ?? error;
    }
  }
}
