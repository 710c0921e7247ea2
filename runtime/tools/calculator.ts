import { Decimal } from 'decimal.js';
import { StudioError } from '#shared/errors.ts';
import { success } from '#shared/runs/result.ts';
import { describeTool } from '#shared/tools/describe.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import type { LoadedKind, Perform } from './tool.ts';

const Exact = Decimal.clone({ precision: 200, rounding: Decimal.ROUND_HALF_UP, maxE: 1000, minE: -1000 });
/** A result that nearly fills the precision did not come out even. */
const EXACT_DIGITS = 150;
const SHOWN_DIGITS = 30;
const MAX_TOKENS = 4000;

const SPELLINGS = new Map(Object.entries({ '×': '*', '·': '*', '÷': '/', '−': '-', '**': '^' }));

type Operation = [fewest: number, most: number, apply: (first: Decimal, ...rest: Decimal[]) => Decimal];

const FUNCTIONS = new Map(
  Object.entries<Operation>({
    round: [1, 2, (value, places) => value.toNearest(Exact.pow(10, places?.neg().trunc() ?? 0))],
    sum: [1, Infinity, (...values) => Exact.sum(...values)],
    avg: [1, Infinity, (...values) => Exact.sum(...values).div(values.length)],
    min: [1, Infinity, (...values) => Exact.min(...values)],
    max: [1, Infinity, (...values) => Exact.max(...values)],
    mod: [2, 2, (value, divisor) => value.mod(divisor)],
    abs: [1, 1, (value) => value.abs()],
    floor: [1, 1, (value) => value.floor()],
    ceil: [1, 1, (value) => value.ceil()],
    sqrt: [1, 1, (value) => value.sqrt()],
  }),
);

function invalid(message: string): StudioError {
  return new StudioError('invalid', message);
}

function finite(value: Decimal): Decimal {
  if (value.isFinite()) return value;
  throw invalid('There is no result: it divides by zero, takes the root of a negative number, or is too large.');
}

function evaluate(expression: string): Decimal {
  const written = expression.replace(/[！-～]/g, (wide) => wide.normalize('NFKC')).toLowerCase();
  const tokens = (written.match(/(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|[a-z]+|\*\*|\S/gu) ?? []).map(
    (token) => SPELLINGS.get(token) ?? token,
  );
  if (tokens.length > MAX_TOKENS) throw invalid('The expression is too long. Calculate it in parts.');
  let at = 0;
  const take = (token: string) => tokens[at] === token && ++at > 0;
  const unexpected = () =>
    invalid(
      at < tokens.length
        ? `Unexpected “${tokens[at]}”. Write numbers without units or thousands separators. % means percent; use mod(a, b) for a remainder.`
        : 'The expression ends too early.',
    );

  function list(): [Decimal, ...Decimal[]] {
    if (!take('(')) throw unexpected();
    const values: [Decimal, ...Decimal[]] = [sum()];
    while (take(',')) values.push(sum());
    if (!take(')')) throw unexpected();
    return values;
  }

  function atom(): Decimal {
    const token = tokens[at] ?? '';
    if (/^\.?\d/.test(token) && take(token)) return new Exact(token);
    const [fewest, most, apply] = FUNCTIONS.get(token) ?? [1, 1, (value: Decimal) => value];
    if (FUNCTIONS.has(token)) at++;
    const values = list();
    if (values.length >= fewest && values.length <= most) return apply(...values);
    throw invalid(`Wrong number of values after “${token}”. Write numbers without thousands separators.`);
  }

  function power(): Decimal {
    if (take('-')) return power().neg();
    if (take('+')) return power();
    const value = finite(atom());
    const base = take('%') ? value.div(100) : value;
    return take('^') ? finite(base.pow(power())) : base;
  }

  function product(): Decimal {
    for (let value = power(); ;) {
      if (take('*')) value = finite(value.times(power()));
      else if (take('/')) value = finite(value.div(power()));
      else return value;
    }
  }

  function sum(): Decimal {
    for (let value = product(); ;) {
      if (take('+')) value = value.plus(product());
      else if (take('-')) value = value.minus(product());
      else return finite(value);
    }
  }

  const result = sum();
  if (at < tokens.length) throw unexpected();
  return result;
}

export function loadCalculator(definition: ToolOfKind<'calculator'>): LoadedKind {
  const perform: Perform = async ({ expression }) => {
    const value = evaluate(expression as string);
    if (value.precision() <= EXACT_DIGITS) return success({ expression, result: value.toFixed() });
    return success(
      { expression, result: value.toSignificantDigits(SHOWN_DIGITS).toFixed() },
      { warnings: [`Rounded to ${SHOWN_DIGITS} significant digits.`] },
    );
  };
  return { tools: [{ ...describeTool(definition), perform }] };
}
