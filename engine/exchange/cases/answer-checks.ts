import { StudioError } from '#shared/errors.ts';
import type { AnswerCheck } from '#shared/exchange/cases.ts';
import type { Check } from '#shared/workspace/suite.ts';

function numberIn(answer: string, where: string): number {
  const value = Number(answer);
  const isExact = Number.isSafeInteger(Math.trunc(value));
  if (/^[-+]?\d+(?:\.\d+)?$/.test(answer.trim()) && isExact) return value;
  throw new StudioError(
    'invalid',
    `${where}: “${answer}” is not a plain number such as 1234.5. Rewrite it, or choose another check.`,
  );
}

/** The checks that pass an answer which is any one of `answers`. */
export function answerChecks(kind: AnswerCheck, answers: string[], where: string): Check[] {
  const [only] = answers;
  if (only === undefined) return [];
  const isOne = answers.length === 1;
  const anyOne = isOne ? only : answers;
  switch (kind) {
    case 'answer':
      return [{ answer: anyOne }];
    case 'contains':
      return [isOne ? { contains: only } : { contains_any: answers }];
    case 'equals':
      return [{ equals: anyOne }];
    case 'starts_with':
      return [{ starts_with: anyOne }];
    case 'not_contains':
      return answers.map((answer) => ({ not_contains: answer }));
    case 'matches':
      return [{ matches: answers.join('|') }];
    case 'number':
      return [{ number: numberIn(answers.join(' or '), where) }];
    case 'agrees': {
      const reference = isOne ? 'this reference answer' : 'one of these reference answers';
      return [{ judge: `Agrees in substance with ${reference}: ${answers.join(' | ')}` }];
    }
    case 'judge':
      return answers.map((rubric) => ({ judge: rubric }));
  }
}
