import { expect, it } from 'vitest';
import { testTool } from '#testing/tools.ts';

const calculate = (expression: string) => testTool({ kind: 'calculator' }).run({ expression });

it.each([
  ['0.1 + 0.2', '0.3'],
  ['9007199254740993 * 10', '90071992547409930'],
  ['round(1.005, 2)', '1.01'],
  ['round(-2.5)', '-3'],
  ['1250.50 × 19%', '237.595'],
  ['-2^2 + 2**3**2 - 8/4/2', '507'],
  ['avg(1, 2) + sum(1, 2, 3) + mod(7, 4)', '10.5'],
  ['（１＋２）＊３', '9'],
])('%s is exactly %s', async (expression, result) => {
  expect(await calculate(expression)).toMatchObject({ payload: { result } });
});

it('says when it had to round', async () => {
  expect(await calculate('2/3')).toMatchObject({
    payload: { result: `0.${'6'.repeat(29)}7` },
    warnings: [expect.stringContaining('Rounded')],
  });
});

it.each([
  ['1/(1/0)', 'divides by zero'],
  ['1,250 + 3', 'thousands separators'],
  ['(1,250) + 3', 'thousands separators'],
  ['7 % 4', 'mod(a, b)'],
  ['9^9^9^9', 'too large'],
  ['process.exit()', 'Unexpected “process”'],
  ['2 +', 'ends too early'],
])('%s fails with a reason', async (expression, reason) => {
  expect((await calculate(expression)).error).toContain(reason);
});
