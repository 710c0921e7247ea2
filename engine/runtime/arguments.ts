import { messageOf } from '#shared/errors.ts';

const LONG_NUMBER = /\d[\d.]{15}/;

export interface ParsedArguments {
  /** What is validated. */
  plain: unknown;
  /** What is shown and passed on: a number that a double cannot hold is a string of its digits. */
  exact: unknown;
  error?: string;
}

function digitsOf(number: string): string {
  return number.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');
}

function keepDigits(_key: string, value: unknown, { source }: { source?: string } = {}): unknown {
  return typeof value === 'number' && source && digitsOf(source) !== digitsOf(String(value)) ? source : value;
}

export function parseArguments(json: string): ParsedArguments {
  try {
    const plain: unknown = JSON.parse(json);
    return { plain, exact: LONG_NUMBER.test(json) ? JSON.parse(json, keepDigits) : plain };
  } catch (error) {
    return { plain: json, exact: json, error: `The arguments are not valid JSON: ${messageOf(error)}.` };
  }
}
