import { z } from 'zod';
import { isJson } from '../json.ts';
import { talkIn } from '../runs/talk.ts';
import { defineCheck, type Evidence, type Finding, type JudgeQuestion, noReferences, textSchema } from './kind.ts';
import { excerpt, quoted } from './text/excerpt.ts';
import { plainCharacters } from './text/fold.ts';
import { withoutMarkdown } from './text/markdown.ts';
import { isWithin, numbersIn } from './text/numbers.ts';
import { containsText, equalsText, startsWithText, wordAround } from './text/words.ts';

const alternatives = z.union([textSchema, z.array(textSchema).min(1)]);

function anyOf(texts: string | string[]): string {
  return [texts]
    .flat()
    .map((text) => `“${text}”`)
    .join(' or ');
}

function unless(holds: boolean, answer: string): Finding {
  return holds ? null : `The answer is ${quoted(answer)}`;
}

function findAny(parts: string[], answer: string): Finding {
  if (parts.some((part) => containsText(answer, part))) return null;
  const [word] = parts.flatMap((part) => wordAround(answer, part) ?? []);
  const hint = word === undefined ? '' : ` Only whole words and numbers count, so “${word}” does not.`;
  return `The answer is ${quoted(answer)}${hint}`;
}

/** A pattern that forbids something must not find it in either reading. Any other may match in either. */
async function findPattern(pattern: string, evidence: Evidence): Promise<Finding> {
  const written = evidence.reply.trim();
  const plain = plainCharacters(withoutMarkdown(evidence.answer)).trim();
  const forbids = /^\^\(\?!|\[\^[^\]]*[*#`_[]/.test(pattern);
  const first = await evidence.mismatch({ pattern, text: written });
  const needsSecond = plain !== written && (forbids ? first === null : typeof first === 'string');
  const found = needsSecond ? await evidence.mismatch({ pattern, text: plain }) : first;
  return typeof found === 'string' ? unless(false, evidence.answer) : found;
}

function findNumber(value: number, tolerance: number, { answer, question }: Evidence): Finding {
  const fits = (number: number) => isWithin(number, value, tolerance);
  const { stated, unsure, asides } = numbersIn(answer, question);
  if (stated.some(fits)) return null;
  if (unsure.some(fits))
    return { unscored: `A figure in the answer can be read in two ways, and only one is ${value}.` };
  const shown = stated.length > 0 ? stated.join(', ') : unsure.join(' or ');
  const found = shown ? `The answer has ${excerpt(shown)}.` : 'The answer states no number.';
  const aside = asides.find(({ numbers }) => numbers.some(fits));
  return aside ? `${found} The digits in “${excerpt(aside.text, 40)}” do not count.` : found;
}

/** The JSON that is the whole text, or its one fenced block. Undefined if there is none. */
export function jsonIn(text: string): unknown {
  const blocks = text.split('```');
  const candidates = blocks.length === 3 ? [text, blocks[1]?.replace(/^json/i, '') ?? ''] : [text];
  const json = candidates.find(isJson);
  return json === undefined ? undefined : JSON.parse(json);
}

/** Null when the answer is one of those expected, word for word. Anything else is for the judge. */
export function findAnswer(expected: string[], answer: string, inAnyReply = false): JudgeQuestion | null {
  if (expected.some((text) => equalsText(answer, text))) return null;
  const reply = inAnyReply
    ? 'a reply of the assistant, which it does not take back later,'
    : "the assistant's last reply";
  const rubric =
    `The right answer is ${anyOf(expected)}. ` +
    `Pass if ${reply} gives that answer to the user's question, in any wording or format, with or without more detail. ` +
    'Fail if it gives another answer, contradicts it, hedges between answers, or gives none.';
  return { rubric, showsTools: false, isOfAnswer: true };
}

const group = 'The answer';

export const ANSWER_KINDS = {
  answer: defineCheck({
    schema: alternatives,
    label: 'Gives the answer',
    group,
    blank: '',
    mayAskJudge: true,
    describe: (expected) => `Gives the answer ${anyOf(expected)}`,
    references: noReferences,
    // A talk with a simulated user may well end in a courtesy.
    test: (expected, { answer, events }) =>
      findAnswer(
        [expected].flat(),
        answer,
        events.some(({ type }) => type === 'simulation'),
      ),
  }),
  contains: defineCheck({
    schema: textSchema,
    label: 'Contains',
    group,
    blank: '',
    mayAskJudge: false,
    describe: (part) => `Contains “${part}”`,
    references: noReferences,
    test: (part, { answer }) => findAny([part], answer),
  }),
  contains_any: defineCheck({
    schema: z.array(textSchema).min(1),
    label: 'Contains one of',
    group,
    blank: [''],
    mayAskJudge: false,
    describe: (parts) => `Contains ${anyOf(parts)}`,
    references: noReferences,
    test: (parts, { answer }) => findAny(parts, answer),
  }),
  not_contains: defineCheck({
    schema: textSchema,
    label: 'Does not contain',
    group,
    blank: '',
    mayAskJudge: false,
    describe: (part) => `Does not contain “${part}”`,
    references: noReferences,
    test: (part, { answer }) => unless(!containsText(answer, part), answer),
  }),
  says: defineCheck({
    schema: alternatives,
    label: 'Says in any turn',
    group,
    blank: '',
    mayAskJudge: false,
    describe: (parts) => `Says ${anyOf(parts)} in any turn`,
    references: noReferences,
    test(parts, { events }) {
      const said = talkIn(events).flatMap(({ by, text }) => (by === 'assistant' ? text : []));
      const isSaid = [parts].flat().some((part) => said.some((text) => containsText(text, part)));
      return isSaid ? null : `It said ${quoted(said.join(' … '))}`;
    },
  }),
  starts_with: defineCheck({
    schema: alternatives,
    label: 'Starts with',
    group,
    blank: '',
    mayAskJudge: false,
    describe: (openings) => `Starts with ${anyOf(openings)}`,
    references: noReferences,
    test: (openings, { answer }) =>
      unless(
        [openings].flat().some((opening) => startsWithText(answer, opening)),
        answer,
      ),
  }),
  equals: defineCheck({
    schema: alternatives,
    label: 'Equals',
    group,
    blank: '',
    mayAskJudge: false,
    describe: (texts) => `Equals ${anyOf(texts)}`,
    references: noReferences,
    test: (texts, { answer }) =>
      unless(
        [texts].flat().some((text) => equalsText(answer, text)),
        answer,
      ),
  }),
  matches: defineCheck({
    schema: z.string(),
    label: 'Matches a pattern',
    group,
    blank: '',
    mayAskJudge: false,
    describe: (pattern) => `Matches /${pattern}/`,
    references: (pattern) => ({ pattern }),
    test: findPattern,
  }),
  number: defineCheck({
    schema: z.union([z.number(), z.object({ value: z.number(), tolerance: z.number().min(0).optional() })]),
    label: 'States a number',
    group,
    blank: NaN,
    mayAskJudge: false,
    describe(number) {
      if (typeof number === 'number') return `States the number ${number}`;
      return `States the number ${number.value}${number.tolerance ? ` ± ${number.tolerance}` : ''}`;
    },
    references: noReferences,
    test: (number, evidence) =>
      typeof number === 'number'
        ? findNumber(number, 0, evidence)
        : findNumber(number.value, number.tolerance ?? 0, evidence),
  }),
  json: defineCheck({
    /** A JSON Schema, or `true` for any JSON. */
    schema: z.union([z.literal(true), z.record(z.string(), z.unknown())]),
    label: 'Is JSON',
    group,
    blank: true,
    mayAskJudge: false,
    describe(schema) {
      if (schema === true) return 'Is JSON';
      return 'const' in schema ? `Is the JSON ${excerpt(JSON.stringify(schema.const))}` : 'Is JSON of the given shape';
    },
    references: (schema) => (schema === true ? {} : { pattern: schema }),
    test(schema, evidence) {
      const value = jsonIn(evidence.reply);
      if (value === undefined || schema === true) return unless(value !== undefined, evidence.answer);
      return evidence.mismatch({ schema, value });
    },
  }),
  judge: defineCheck({
    schema: z.string().min(1),
    label: 'A model judges',
    group,
    blank: '',
    mayAskJudge: true,
    describe: (rubric) => `Judge: ${rubric}`,
    references: noReferences,
    test: (rubric) => ({ rubric, showsTools: true }),
  }),
};
