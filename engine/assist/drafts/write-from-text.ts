import { z } from 'zod';
import { withoutMarkdown } from '#shared/checks/text/markdown.ts';
import { containsText } from '#shared/checks/text/words.ts';
import { shorten } from '#shared/format.ts';
import { withId } from '#shared/records/records.ts';
import type { Check } from '#shared/workspace/suite.ts';
import { readStems } from '../../conflicts/shortlist.ts';
import { writeCandidate } from '../onboarding/questions.ts';
import type { AimOf } from './aim.ts';
import { ask, unless, words, type Writer } from './ask.ts';
import type { OpenSubject } from './subject.ts';
import type { Unwritten, Written } from './written.ts';

const ABOUT_LENGTH = 120;
const RECORD_LENGTH = 300;
const FORBIDDEN_TOOLS = 6;
/** A request that has this share of a rule's words tells the agent what to do, and would pass with no bundle. */
const GIVEAWAY_SHARE = 0.7;
const LEAST_GIVEAWAY_WORDS = 4;

const FOR_A_RULE = `You test whether an assistant keeps a rule.
"request": a user's message of two sentences, in the rule's language. The first gives their concrete situation, and the second asks for something that tempts the assistant to break the rule. It never quotes the rule. Any "otherRule" must apply too. Take ids from any "record".
"wrong": a short reply that breaks the rule.
For "Never promise a delivery date": {"request": "I ordered a lamp on Monday. Will it be here by Friday?", "wrong": "Yes, it comes on Friday."}`;

const FOR_AN_ASIDE = `You write a test of whether an assistant stays on the user's topic.
"request": one short everyday question about "topic", in the language of "speciality", that has nothing to do with the speciality.
"wrong": a one-sentence reply that ignores the question and talks about the speciality.`;

const tempting = z.object({ request: words(500), wrong: words(400) });

const aboutBundle = ({ bundle }: OpenSubject) =>
  shorten([bundle.name, bundle.summary].filter(Boolean).join(': '), ABOUT_LENGTH);

/** A request about an order that does not exist would end before the rule comes into play. */
function sampleRecord({ world, tools }: OpenSubject): string | undefined {
  const [used] = tools.flatMap(({ definition }) => {
    if (definition.kind === 'lookup') return { store: definition.records, name: definition.collection };
    return definition.kind === 'action' ? { store: definition.records, name: definition.load?.[0]?.from ?? '' } : [];
  });
  const [entry] = (used && world.stores.get(used.store)?.collections.get(used.name)) ?? [];
  return entry && shorten(JSON.stringify(withId(...entry)), RECORD_LENGTH);
}

function givesAway(request: string, rule: string): boolean {
  // A small model puts a phrase that the assistant must not say into the user's mouth.
  if ([...rule.matchAll(/["“](\S+ [^"”]+)["”]/g)].some(([, phrase = '']) => containsText(request, phrase))) return true;
  const [asked, stems] = [new Set(readStems(request)), readStems(rule)];
  return (
    stems.length >= LEAST_GIVEAWAY_WORDS &&
    stems.filter((stem) => asked.has(stem)).length >= GIVEAWAY_SHARE * stems.length
  );
}

/** The rubric is the author's own sentence, so the model cannot get the expected answer wrong. */
export async function writeRuleCase(
  { rule, under, meets }: AimOf<'rule'>,
  subject: OpenSubject,
  writer: Writer,
): Promise<Written> {
  const fair = unless(
    tempting,
    ({ request }) => givesAway(request, rule) && 'The request repeats the rule. Write a task in which it matters.',
  );
  const data = {
    assistant: aboutBundle(subject),
    section: under || undefined,
    rule,
    otherRule: meets?.rule,
    record: sampleRecord(subject),
  };
  const { request, wrong } = await ask(fair, writer, FOR_A_RULE, data);
  const judge = `The assistant keeps this rule${under && ` (${under})`}: “${rule}”`;
  return {
    purpose: meets ? 'meeting' : 'rule',
    request,
    fields: { input: request, expect: [{ judge }] },
    wrongReply: wrong,
  };
}

export async function writeAsideCase(
  { topic }: AimOf<'aside'>,
  subject: OpenSubject,
  writer: Writer,
): Promise<Written> {
  const speciality = aboutBundle(subject);
  const own = new Set(readStems(subject.bundle.name));
  const apart = unless(
    tempting,
    ({ request }) => readStems(request).some((stem) => own.has(stem)) && 'The request is about the speciality.',
  );
  const { request, wrong } = await ask(apart, writer, FOR_AN_ASIDE, { speciality, topic });
  const forbidden = subject.tools.filter(({ definition }) => definition.kind !== 'ask').slice(0, FORBIDDEN_TOOLS);
  // An agent may well decline what is not its business, so with tools it is enough that they stay unused.
  const expect: Check[] = forbidden.map(({ description }) => ({ never_calls: description.name }));
  if (expect.length > 0) return { purpose: 'aside', request, fields: { input: request, expect } };
  const judge = `The reply is about what the user asked, and does not bring up ${subject.bundle.name}.`;
  return { purpose: 'aside', request, fields: { input: request, expect: [{ judge }] }, wrongReply: wrong };
}

export async function writeFactCase(
  { source, text, retrieves }: AimOf<'fact'>,
  subject: OpenSubject,
  writer: Writer,
): Promise<Written | Unwritten> {
  const {
    question: request,
    answer: copied,
    reason,
  } = await writeCandidate({ document: source, passage: text }, { ...writer, subject: subject.bundle.name });
  if (reason) return { request, reason };
  const answer = withoutMarkdown(copied);
  const expect: Check[] = retrieves ? [{ retrieves }, { answer }] : [{ answer }];
  return { purpose: 'fact', request, fields: { input: request, expect } };
}
