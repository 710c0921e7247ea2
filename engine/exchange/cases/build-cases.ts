import { breathe, type Pace } from '#runtime/base/pace.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import type { CaseImport, Mapping } from '#shared/exchange/cases.ts';
import { listSome, plural } from '#shared/format.ts';
import { canonicalJson } from '#shared/json.ts';
import { type Case, caseSchema } from '#shared/workspace/suite.ts';
import { FileFault } from '../../workspace/file-fault.ts';
import { conform } from '../../workspace/read/schema-issues.ts';
import { answerChecks } from './answer-checks.ts';
import { caseIds } from './case-ids.ts';
import { inRows, LISTED_ROWS, readingNotes } from './import-notes.ts';
import { fillVariables, variablesIn } from './mapping.ts';
import { type CaseSource, cellText, type SourceRow } from './source.ts';

const ROWS_PER_BREATH = 5000;
const NO_INPUT = 'It has no input.';
const NO_TOOL = /^(?:|[-–—]+|none|null|n\/a|no tool|无)$/i;
const REMARK = /^(?:#|\/\/) .*$|^(?:total|合计|总计)\s*(?:[:：]?\s*\d[^?？]{0,20})?$/i;

function valuesAt({ cells }: SourceRow, column: string | null): string[] {
  return column === null ? [] : [cells.get(column) ?? []].flat().filter((value) => value.trim());
}

function inputOf(row: SourceRow, { input, template }: Mapping): string[] {
  if (template === null) return valuesAt(row, input);
  const variables = variablesIn(template);
  if (variables.length > 0 && variables.every((variable) => valuesAt(row, variable).length === 0)) return [];
  return [fillVariables(template, (variable) => cellText(row.cells.get(variable)))];
}

function checksOf(row: SourceRow, mapping: Mapping, where: string): unknown[] {
  const tools = valuesAt(row, mapping.tool)
    .flatMap((cell) => cell.split(/[,;|，、\n]/))
    .map((tool) => tool.trim().replace(/\(\)$/, ''));
  return [
    ...tools.filter((tool) => !NO_TOOL.test(tool)).map((tool) => ({ calls: tool })),
    ...answerChecks(mapping.check, valuesAt(row, mapping.expected), where),
    ...(row.checks ?? []),
  ];
}

function validCase(written: object, where: string): Case {
  try {
    const testCase = conform(caseSchema, written, () => ({ file: where, line: 1, column: 1, text: '' }));
    for (const check of testCase.expect) if ('matches' in check) new RegExp(check.matches);
    return testCase;
  } catch (error) {
    const cause = error instanceof FileFault ? error.problems[0]?.message : messageOf(error);
    throw new StudioError('invalid', `${where}: ${cause}`);
  }
}

function contentOf({ id: _id, ...content }: Case): string {
  return canonicalJson(content);
}

function isHeaderAgain({ cells }: SourceRow): boolean {
  return cells.size > 1 && [...cells].every(([column, cell]) => cellText(cell).toLowerCase() === column.toLowerCase());
}

function isRemark({ cells }: SourceRow): boolean {
  const [first = '', ...others] = [...cells.values()].map(cellText).filter(Boolean);
  return cells.size > 1 && others.length === 0 && REMARK.test(first);
}

function reasonToSkip(row: SourceRow, input: string[]): string | undefined {
  if (row.skip) return row.skip;
  if (input.length === 0) return NO_INPUT;
  if (isHeaderAgain(row)) return 'It repeats the header.';
  return !row.checks?.length && isRemark(row) ? 'It looks like a comment or a total.' : undefined;
}

/** The cases that a source adds to `existing`. One bad row throws, so that nothing is imported by halves. */
export async function buildCases(
  source: CaseSource,
  mapping: Mapping,
  existing: Case[],
  pace: Pace,
): Promise<CaseImport> {
  const result: CaseImport = { cases: [], skipped: [], unsupported: [], notes: [...source.notes] };
  const held = new Map(existing.map((testCase) => [contentOf(testCase), testCase.id]));
  const givenId = (row: SourceRow) => valuesAt(row, mapping.id)[0]?.trim();
  const ids = caseIds(existing, source.rows.map(givenId));
  const renamed: string[] = [];
  const unchecked: number[] = [];
  for (const [index, each] of source.rows.entries()) {
    if (index % ROWS_PER_BREATH === ROWS_PER_BREATH - 1) await breathe(pace, index / source.rows.length);
    const { row, unsupported = [] } = each;
    const where = `${source.name}, row ${row}`;
    const input = inputOf(each, mapping);
    const unusable = reasonToSkip(each, input);
    const expect = unusable ? [] : checksOf(each, mapping, where);
    for (const reason of unsupported) result.unsupported.push({ row, reason });
    // With all its checks gone, a case could not be scored.
    const reason = unusable || (expect.length === 0 && unsupported.join('; '));
    if (reason) {
      result.skipped.push({ row, reason });
      continue;
    }
    const testCase = validCase({ id: '', input: input.length > 1 ? input : input[0], expect, ...each.extras }, where);
    const twin = held.size > 0 ? held.get(contentOf(testCase)) : undefined;
    if (twin !== undefined) {
      result.skipped.push({ row, reason: `The suite already has this case, as “${twin}”.` });
      continue;
    }
    const given = givenId(each);
    testCase.id = given === undefined ? ids.fromText(input[0] ?? '') : ids.claim(given);
    if (given !== undefined && testCase.id !== given) renamed.push(`row ${row} became “${testCase.id}”`);
    if (expect.length === 0) unchecked.push(row);
    result.cases.push(testCase);
  }
  if (result.skipped.filter(({ reason }) => reason === NO_INPUT).length === source.rows.length) {
    throw new StudioError(
      'invalid',
      `${source.name}: “${mapping.input ?? mapping.template}” is empty in every row. Choose another input.`,
    );
  }
  if (renamed.length > 0)
    result.notes.push(`${plural(renamed.length, 'id was', 'ids were')} taken: ${listSome(renamed, LISTED_ROWS)}.`);
  if (unchecked.length > 0)
    result.notes.push(`${plural(unchecked.length, 'case has', 'cases have')} no check yet: ${inRows(unchecked)}.`);
  result.notes.push(...readingNotes(source, mapping));
  return result;
}
