import { numbersIn } from '#shared/checks/text/numbers.ts';
import type { AnswerCheck } from '#shared/exchange/cases.ts';
import type { Check } from '#shared/workspace/suite.ts';

/** The one number that a cell states, as in “1,234.50” or “30 days”. Undefined if it has none or could mean several. */
function onlyNumber(cell: string): number | undefined {
  const { stated, unsure } = numbersIn(cell.replace(/%|\bper ?cent\b/gi, ''));
  const [number, ...others] = new Set([...stated, ...unsure]);
  const isExact = number !== undefined && Number.isSafeInteger(Math.trunc(number)) && !/(?<![\d.,])0\d/.test(cell);
  return isExact && others.length === 0 ? number : undefined;
}

/** The checks that pass an answer which is any one of `answers`. */
export function answerChecks(kind: AnswerCheck, answers: string[]): Check[] {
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
    case 'number': {
      const number = isOne ? onlyNumber(only) : undefined;
      return [number === undefined ? { answer: anyOne } : { number }];
    }
    case 'agrees': {
      const reference = isOne ? 'this reference answer' : 'one of these reference answers';
      return [{ judge: `Agrees in substance with ${reference}: ${answers.join(' | ')}` }];
    }
    case 'judge':
      return answers.map((rubric) => ({ judge: rubric }));
  }
}
