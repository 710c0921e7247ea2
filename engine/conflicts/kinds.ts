import { quote } from '#shared/conflicts/wording.ts';

/** What two sentences do, by kind of clash, in the order of the model's outputs. */
const EXPLANATIONS = {
  polarity: 'contradict each other',
  keyword: 'disagree on which words to use',
  quantity: 'give figures that disagree',
  length: 'ask for different lengths',
  format: 'ask for different formats',
  language: 'ask for different languages',
  tone: 'ask for different tones',
  order: 'put things in different orders',
  'ask-first': 'disagree on whether to ask first',
  effort: 'ask for different amounts of effort',
  approval: 'disagree on what needs approval',
  tool: 'disagree on the use of tools',
  value: 'give different answers to one question',
};

export type Kind = keyof typeof EXPLANATIONS;
export const KINDS = Object.keys(EXPLANATIONS) as Kind[];

export function describeClash(kind: Kind, sentences: string[], isCertain = true): string {
  return `${sentences.map(quote).join(' and ')} ${isCertain ? '' : 'may '}${EXPLANATIONS[kind]}.`;
}
