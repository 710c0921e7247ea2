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
  ['We close at 5 pm, 5PM, 5 p.m., 5.30 pm or five o’clock.', []],
  ['Open 9–5 pm, from 9 to 5 pm, or between 9 and 11 am.', []],
  ['Come at half past five, at 17h30, um 17 Uhr or at 7 in the evening.', []],
  ['下午5点之前有3个名额', [3]],
  ['There are 5 berths until 6 pm, and 3 in the morning.', [5, 3]],
  ['Es kommen 5 am Montag, with 12 amps and 4 pmol.', [5, 12, 4]],
])('reads the numbers in “%s”', (text, numbers) => {
  expect(numbersIn(text).stated).toEqual(numbers);
});

it.each([
  ['Which section sets the limit?', 'Section 5 does.', 5],
  ['At what time does it close?', 'At 5 pm.', 5],
  ['When does it close?', 'At five o’clock.', 5],
  ['When was it founded?', 'On 3 May 1962.', 1962],
  ['What is my order number?', 'It is order #4401.', 4401],
])('counts a reference that “%s” asks for', (question, text, number) => {
  expect(numbersIn(text).stated).not.toContain(number);
  expect(numbersIn(text, question).stated).toContain(number);
});

it.each<[string, string, number[], number[]]>([
  ['It weighs 1.500 kg.', '', [1.5], []],
  ['3.142', 'What is pi?', [3.142], []],
  ['重量是1.500公斤', '', [1.5], []],
  ['Die Gebühr ist 1.500 Euro.', 'What is the fee?', [1500], []],
  ['Der Faktor ist 1,500.', '', [1.5], []],
  ['1.500 + 2,50', '', [1500, 2.5], []],
  ['1,500', '', [1500], []],
  ['1.500', '', [], [1.5, 1500]],
  ['The fee is €1.500.', '', [], [1.5, 1500]],
  ['€1.500', 'Wie hoch ist die Gebühr?', [1500], []],
  ['$3.499 per gallon', 'What is the price?', [3.499], []],
  ['Los Angeles: 1,500', '', [1500], []],
  ['Chicago, IL: 1,200', 'What is the count?', [1200], []],
  ['Est. 2,400 units', '', [2400], []],
  ['Sizes 1,2,3: 1,500', '', [1, 2, 3, 1500], []],
  ['It is 12 500.', '', [12_500], [12, 500]],
])('reads “%s” in one way, or says that it cannot', (text, question, stated, unsure) => {
  expect(numbersIn(text, question)).toMatchObject({ stated, unsure });
});
