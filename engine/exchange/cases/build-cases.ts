import { messageOf, StudioError } from '#shared/errors.ts';
import type { CaseImport, Mapping } from '#shared/exchange/cases.ts';
import { plural } from '#shared/format.ts';
import { canonicalJson } from '#shared/json.ts';
import { type Case, caseSchema } from '#shared/workspace/suite.ts';
import { FileFault } from '../../workspace/file-fault.ts';
import { conform } from '../../workspace/read/schema-issues.ts';
import { breathe, type Pace } from '../pace.ts';
import { answerChecks } from './answer-checks.ts';
import { caseIds } from './case-ids.ts';
import { fillVariables, variablesIn } from './mapping.ts';
import { type CaseSource, cellText, type SourceRow } from './source.ts';

const ROWS_PER_BREATH = 5000;
const NO_INPUT = 'It has no input.';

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
  const tools = valuesAt(row, mapping.tool).flatMap((cell) => cell.split(/[,;|，、\n]/));
  return [
    ...tools.filter((tool) => tool.trim()).map((tool) => ({ calls: tool.trim() })),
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

function unusedColumns({ reading }: CaseSource, { input, template, expected, tool, id }: Mapping): string[] {
  const used = [input, expected, tool, id, 'system', ...variablesIn(template ?? '')];
  return reading.columns.filter((column) => !used.includes(column));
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
  for (const [index, each] of source.rows.entries()) {
    if (index % ROWS_PER_BREATH === ROWS_PER_BREATH - 1) await breathe(pace, index / source.rows.length);
    const { row, unsupported = [] } = each;
    const where = `${source.name}, row ${row}`;
    const input = inputOf(each, mapping);
    const isHeaderAgain = each.cells.size > 1 && [...each.cells].every(([column, cell]) => column === cell);
    const unusable = each.skip ?? (input.length === 0 ? NO_INPUT : isHeaderAgain && 'It repeats the header.');
    const expect = unusable ? [] : checksOf(each, mapping, where);
    for (const reason of unsupported) result.unsupported.push({ row, reason });
    // With all its checks gone, a case would pass whatever the agent says.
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
    result.cases.push(testCase);
  }
  if (result.skipped.filter(({ reason }) => reason === NO_INPUT).length === source.rows.length) {
    throw new StudioError(
      'invalid',
      `${source.name}: “${mapping.input ?? mapping.template}” is empty in every row. Choose another input.`,
    );
  }
  const unchecked = result.cases.filter(({ expect }) => expect.length === 0).length;
  const unused = unusedColumns(source, mapping);
  if (renamed.length > 0)
    result.notes.push(
      `${plural(renamed.length, 'id was', 'ids were')} taken: ${renamed.slice(0, 3).join(', ')}${renamed.length > 3 ? ' and so on' : ''}.`,
    );
  if (unchecked > 0) result.notes.push(`${plural(unchecked, 'case has', 'cases have')} no check yet.`);
  if (unused.length > 0) result.notes.push(`Columns that are not used: ${unused.join(', ')}.`);
  return result;
}
