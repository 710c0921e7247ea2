import { StudioError } from '#shared/errors.ts';
import type { AnswerCheck } from '#shared/exchange/cases.ts';
import type { Check } from '#shared/workspace/suite.ts';

export function agreesWith(answers: string[]): { judge: string } {
  const reference = answers.length > 1 ? 'one of these reference answers' : 'this reference answer';
  return { judge: `Agrees in substance with ${reference}: ${answers.join(' | ')}` };
}

function numberIn(answer: string, where: string): number {
  const value = Number(answer);
  const isExact = Number.isSafeInteger(Math.trunc(value));
  if (/^[-+]?\d+(?:\.\d+)?$/.test(answer.trim()) && isExact) return value;
  throw new StudioError(
    'invalid',
    `${where}: “${answer}” is not a plain number such as 1234.5. Rewrite it, or choose another check.`,
  );
}

function anyOf(answers: string[]): string {
  return `(?:${answers.map((answer) => answer.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|')})`;
}

/** The checks that pass an answer which is any one of `answers`. */
export function answerChecks(kind: AnswerCheck, answers: string[], where: string): Check[] {
  const [only] = answers;
  if (only === undefined) return [];
  const isOne = answers.length === 1;
  switch (kind) {
    case 'contains':
      return [isOne ? { contains: only } : { contains_any: answers }];
    case 'equals':
      return [isOne ? { equals: only } : { matches: `^\\s*${anyOf(answers)}\\s*$` }];
    case 'starts_with':
      return [isOne ? { starts_with: only } : { matches: `^\\s*${anyOf(answers)}` }];
    case 'not_contains':
      return answers.map((answer) => ({ not_contains: answer }));
    case 'matches':
      return [{ matches: answers.join('|') }];
    case 'number':
      return [{ number: numberIn(answers.join(' or '), where) }];
    case 'agrees':
      return [agreesWith(answers)];
    case 'judge':
      return answers.map((rubric) => ({ judge: rubric }));
  }
}
