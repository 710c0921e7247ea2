import { expect, it } from 'vitest';
import { numbersIn } from './numbers.ts';

it.each<[string, number[]]>([
  ['1.234,56 or 1 000', [1234.56, 1000]],
  ['INV-2049 fell by -3, from 10-20', [-3, 10, 20]],
  ['3.5 million', [3_500_000]],
  ['two hundred and forty-one, which no one doubts', [241]],
  ['1. Pay 7\n2. Wait', [7]],
  ['一般期限为三年，罚金两万五千元', [3, 25_000]],
  ['Clause 4.2 gives 30 days from 3 May 2027, at 09:00.', [30]],
  ['You can order 5 boxes.', [5]],
])('reads the numbers in “%s”', (text, numbers) => {
  expect(numbersIn(text).stated).toEqual(numbers);
});

it.each([
  ['Which section sets the limit?', 'Section 5 does.', 5],
  ['When was it founded?', 'On 3 May 1962.', 1962],
  ['What is my order number?', 'It is order #4401.', 4401],
])('counts a reference that “%s” asks for', (question, text, number) => {
  expect(numbersIn(text).stated).not.toContain(number);
  expect(numbersIn(text, question).stated).toContain(number);
});
