import { StudioError } from '#shared/errors.ts';
import type { Mapping, MappingChoice, Role } from '#shared/exchange/cases.ts';
import type { CaseSource } from './source.ts';

/** For each role, groups of names from the surest to the loosest. Two columns in one group are ambiguous. */
const NAMES: Record<Role, string[]> = {
  input: [
    'input question prompt query 问题',
    'inputs questions prompts queries userinput userquestion userprompt userquery usermessage messages 输入 提问 問題 frage',
    'message request instruction task user q',
  ],
  expected: [
    'expected expectedanswer expectedoutput expectedresponse expectedresult ideal idealanswer 标准答案 期望答案',
    'answer 答案',
    'answers expect correctanswer referenceanswer reference groundtruth gold target 参考答案 预期 期望 回答 antwort',
    'output response',
  ],
  tool: ['tool 工具', 'tools expectedtool expectedtools toolname calls'],
  id: ['id 编号', 'caseid testid questionid 序号'],
};

const GROUPS = new Map(Object.entries(NAMES).map(([role, groups]) => [role, groups.map((names) => names.split(' '))]));
const ALL_NAMES = new Set([...GROUPS.values()].flat(2));
const VARIABLE = /\{\{\s*([^{}]+?)\s*\}\}/g;

/** Letter case, spacing, punctuation and the number of a repeated column do not count. */
export function foldName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/ \(\d+\)$|[^\p{L}\p{N}]/gu, '');
}

export function isKnownColumn(cell: string): boolean {
  return cell.length < 40 && (ALL_NAMES.has(foldName(cell)) || /^\s*__expected\d*\s*$/i.test(cell));
}

export function variablesIn(template: string): string[] {
  return [...template.matchAll(VARIABLE)].map(([, name = '']) => name);
}

/** `valueOf` gives undefined for a name that is to stay as written. */
export function fillVariables(template: string, valueOf: (name: string) => string | undefined): string {
  return template.replace(VARIABLE, (whole, name: string) => valueOf(name) ?? whole);
}

function quoted(names: string[]): string {
  return names.map((name) => `“${name}”`).join(', ');
}

function namedColumn({ name, reading: { columns } }: CaseSource, wanted: string): string {
  const column = columns.includes(wanted) ? wanted : columns.find((each) => foldName(each) === foldName(wanted));
  if (column !== undefined) return column;
  throw new StudioError('invalid', `${name} has no column “${wanted}”. Its columns are ${quoted(columns)}.`);
}

function likelyColumns(columns: string[], role: Role): string[] {
  const groups = (GROUPS.get(role) ?? []).map((names) => columns.filter((column) => names.includes(foldName(column))));
  return groups.find((group) => group.length > 0) ?? [];
}

function guessTemplate({ variables, reading }: CaseSource, mapping: Mapping): string | null {
  if (!variables) return null;
  if (variables.prompt !== undefined) return variables.prompt;
  const free = reading.columns.filter((column) => ![mapping.id, mapping.expected, mapping.tool].includes(column));
  if (mapping.input !== null || free.length === 0) return null;
  return free.map((column) => `${free.length > 1 ? `${column}: ` : ''}{{${column}}}`).join('\n');
}

/** The user's choices, with the rest guessed. `problem` says what the user has to settle first. */
export function resolveMapping(source: CaseSource, choice: MappingChoice): { mapping: Mapping; problem?: string } {
  const mapping: Mapping = { input: null, template: null, expected: null, tool: null, id: null, check: 'contains' };
  const roles = Object.keys(NAMES) as Role[];
  const { columns, headerRow } = source.reading;
  const where = headerRow ? `${source.name}, row ${headerRow}` : source.name;
  let problem = source.rows.length === 0 ? `${source.name} has no rows of cases.` : undefined;
  for (const role of roles) mapping[role] = choice[role] ? namedColumn(source, choice[role]) : null;
  for (const role of roles.filter((each) => choice[each] === undefined)) {
    if (role === 'input' ? choice.template : source.variables && role !== 'id') continue;
    const free = columns.filter((column) => roles.every((other) => mapping[other] !== column));
    const likely = likelyColumns(free, role);
    if (likely.length < 2) mapping[role] = likely[0] ?? null;
    else if (!source.variables)
      problem ??= `${where}: each of ${quoted(likely)} could be the ${role} column. Choose one.`;
  }
  mapping.check = choice.check ?? mapping.check;
  const isInputOpen = choice.template === undefined && choice.input === undefined;
  mapping.template = isInputOpen ? guessTemplate(source, mapping) : choice.template || null;
  if (mapping.template !== null) mapping.input = null;
  else if (mapping.input === null) {
    problem ??= `${where}: no column is named like an input, such as “input” or “question”. Choose one of ${quoted(columns)}.`;
  }
  const unknown = variablesIn(choice.template ?? '').filter((variable) => !columns.includes(variable));
  if (unknown.length > 0) problem ??= `The template names ${quoted(unknown)}, but the columns are ${quoted(columns)}.`;
  return { mapping, problem };
}
