import { posix } from 'node:path';
import { isSeq, visit } from 'yaml';
import { StudioError } from '#shared/errors.ts';
import type { JsonObject } from '#shared/json.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { suitePath } from '#shared/workspace/object-kinds.ts';
import { casesPath, parseCaseLines, suiteFrom } from '../read/suite-file.ts';
import { YamlSource } from '../read/yaml-source.ts';
import { alignItems } from './align.ts';
import { carryOver } from './carry-over.ts';
import type { Transaction } from './transaction.ts';
import { patchYaml } from './yaml-patch.ts';

/** More new cases than this go into a JSON Lines file, which reads many times faster than YAML. */
const MAX_INLINE_CASES = 500;

export function suiteSource(tx: Transaction, ref: ObjectRef): YamlSource {
  return new YamlSource(suitePath(ref), tx.readText(suitePath(ref)) ?? '');
}

/** Empty for a suite that is absent or unreadable, which must not keep its object from being recorded or deleted. */
export function suiteTextOf(tx: Transaction, ref: ObjectRef): string {
  try {
    return tx.readText(suitePath(ref)) ?? '';
  } catch (error) {
    if (error instanceof StudioError) return '';
    throw error;
  }
}

export function patchSuite(tx: Transaction, source: YamlSource, fields: JsonObject): void {
  const next = patchYaml(source, { ...(source.value as JsonObject), ...fields });
  suiteFrom(next, tx.readText);
  if (next !== source) tx.writeText(source.file, next.text);
}

/** A name for the object's JSON Lines file that no file has yet, and its path. */
export function freshCasesFile(tx: Transaction, ref: ObjectRef): { name: string; path: string } {
  const stem = posix.basename(suitePath(ref)).replace(/evals\.yaml$/, 'cases');
  for (let n = 1; ; n++) {
    const name = `${stem}${n > 1 ? `-${n}` : ''}.jsonl`;
    const path = posix.join(posix.dirname(suitePath(ref)), name);
    if (!tx.read(path)) return { name, path };
  }
}

function writeCaseLines(tx: Transaction, file: string, lines: string[]): void {
  const text = lines.map((line) => `${line}\n`).join('');
  parseCaseLines(file, text);
  tx.writeText(file, text);
}

function setCaseLines(tx: Transaction, file: string, cases: unknown[]): void {
  const text = tx.readText(file) ?? '';
  const [old, oldLines] = [parseCaseLines(file, text), text.split('\n')];
  const seen = old.map(({ testCase }) => testCase);
  const lines = alignItems(seen, cases).map((origin, index) => {
    const line = old[origin ?? -1];
    const written = line ? carryOver(line.written, line.testCase, cases[index], '') : cases[index];
    return line && written === line.written ? (oldLines[line.place.line - 1] ?? '') : JSON.stringify(written);
  });
  writeCaseLines(tx, file, lines);
}

/** Repeats the comments inside the list of cases above it, where they stay when the list leaves. */
function withCaseCommentsAbove(source: YamlSource): YamlSource {
  const comments: string[] = [];
  const list = source.document.get('cases', true);
  if (!isSeq(list)) return source;
  visit(list, {
    Node: (_key, node) => void comments.push(node.commentBefore ?? '', node === list ? '' : (node.comment ?? '')),
  });
  const above = comments.flatMap((comment) => comment.match(/.+/g) ?? []).map((line) => `#${line}\n`);
  return new YamlSource(
    source.file,
    source.text.replace(/^(?=cases:)/m, () => above.join('')),
  );
}

export function setCases(tx: Transaction, ref: ObjectRef, source: YamlSource, cases: unknown[]): void {
  const linked = casesPath(source);
  if (linked) return setCaseLines(tx, linked, cases);
  const seen = suiteFrom(source, tx.readText).cases;
  const written = carryOver((source.value as JsonObject).cases, seen, cases, 'cases');

  if (cases.length - seen.length <= MAX_INLINE_CASES) return patchSuite(tx, source, { cases: written });
  const { name, path } = freshCasesFile(tx, ref);
  tx.writeText(path, (written as unknown[]).map((testCase) => `${JSON.stringify(testCase)}\n`).join(''));
  patchSuite(tx, withCaseCommentsAbove(source), { cases: name });
}

export function addCases(tx: Transaction, ref: ObjectRef, cases: unknown[]): void {
  const source = suiteSource(tx, ref);
  const linked = casesPath(source);
  if (!linked) return setCases(tx, ref, source, [...suiteFrom(source, tx.readText).cases, ...cases]);
  const kept = tx.readText(linked)?.trimEnd();
  writeCaseLines(tx, linked, [...(kept ? [kept] : []), ...cases.map((testCase) => JSON.stringify(testCase))]);
}
