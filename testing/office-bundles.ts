import { bundleFiles, type Files } from './workspace.ts';

const TOPICS = [
  'invoice',
  'contract',
  'shipment',
  'refund',
  'lease',
  'permit',
  'claim',
  'order',
  'audit',
  'patent',
  'tender',
  'loan',
  'grant',
  'visa',
  'warranty',
];

const officeTopic = (number: number) => TOPICS[number % TOPICS.length];

export const range = (length: number) => Array.from({ length }, (_, index) => index);

export function officeCases(number: number, count: number): object[] {
  const topic = officeTopic(number);
  return range(count).map((n) => ({
    id: `${topic}-${n}`,
    input: `Find the ${topic} with the number ${n}.`,
    expect: [{ calls: `find_${topic}` }, { contains: 'open' }],
  }));
}

/** Six sentences and two tools, as `bundle-<number>`. */
export function officeBundle(number: number, caseCount: number): Files {
  const topic = officeTopic(number);
  const input = { type: 'object', properties: { number: { type: 'string' } }, required: ['number'] };
  return bundleFiles(`bundle-${number}`, {
    name: `Bundle ${number}`,
    owner: `Team ${number % 7}`,
    summary: `Handles each ${topic} of office ${number}.`,
    instructions: [
      `When the user asks about a ${topic}, call find_${topic} first.`,
      `Quote the number of the ${topic} exactly as office ${number} wrote it.`,
      `If no ${topic} is found, say so and ask for another number.`,
      `Never guess the state of a ${topic}.`,
      `Name the clerk who last changed the ${topic}.`,
      `A closed ${topic} of office ${number} is kept for ${2 + (number % 9)} years.`,
    ].join('\n'),
    tools: ['find', 'archive'].map((verb) => ({
      name: `${verb}_${topic}`,
      kind: 'canned',
      description: `Use it to ${verb} one ${topic} by its number.`,
      input,
      replies: [{ result: { state: 'open' } }],
    })),
    cases: officeCases(number, caseCount),
  });
}
