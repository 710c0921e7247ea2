import { OPENING_CASE, OPENING_SUITE_FILE } from '#shared/advice.ts';

/** For the form of the case that has the problem. */
export function withoutPlace(message: string): string {
  const others = OPENING_CASE.exec(message)?.groups?.others;
  return message.replace(OPENING_CASE, '') + (others ? ` The same goes for ${others}.` : '');
}

export function withSuiteName(message: string, name: string): string {
  return message.replace(OPENING_SUITE_FILE, () => `The suite of ${name}`);
}
