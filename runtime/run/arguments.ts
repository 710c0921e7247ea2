import { messageOf } from '#shared/errors.ts';
import { parseExactJson } from '#shared/tools/exact-json.ts';

export interface ParsedArguments {
  /** What is validated. */
  plain: unknown;
  /** What is shown and passed on: a number that a double cannot hold is a string of its digits. */
  exact: unknown;
  error?: string;
}

export function parseArguments(json: string): ParsedArguments {
  try {
    return { plain: JSON.parse(json), exact: parseExactJson(json) };
  } catch (error) {
    return { plain: json, exact: json, error: `The arguments are not valid JSON: ${messageOf(error)}.` };
  }
}
