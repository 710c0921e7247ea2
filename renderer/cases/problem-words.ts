// The engine opens a problem with the suite's file, which helps in a terminal and means nothing in a form.
const PLACE = /^\S+evals\.yaml, case “.*?”(?: and (?<others>[\d,]+ others?))?: /;

/** For the form of the case that has the problem. */
export function withoutPlace(message: string): string {
  const others = PLACE.exec(message)?.groups?.others;
  return message.replace(PLACE, '') + (others ? ` The same goes for ${others}.` : '');
}

export function withSuiteName(message: string, name: string): string {
  return message.replace(/^\S+evals\.yaml/, () => `The suite of ${name}`);
}
