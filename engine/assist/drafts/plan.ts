import { fillText, placeholdersIn } from '#shared/config/fill.ts';
import type { Bundle } from '#shared/workspace/bundle.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { Case } from '#shared/workspace/suite.ts';
import type { Statement } from '../../conflicts/deep/opinion.ts';
import { readRules, type Rule } from '../../conflicts/read/rules.ts';
import { type Aim, inTurns, spread } from './aim.ts';
import { findCoverage, inOneLine } from '../../evals/sentence-coverage.ts';
import { passageAims, toolAims } from './data-aims.ts';
import type { OpenSubject } from './subject.ts';

const SOURCE = 'instructions.md';
const FIRM = /\b(?:always|never|must|do not|don['’]t|avoid)\b|必须|不得|禁止|不要/i;
const CONDITION = /^\W*(?:if|when|before|after|unless)\b|^(?:如果|若|当)/i;
/** A figure or a literal, which a question can ask for. */
const VALUE = /\d(?![A-Za-z\d])|`[^`]+`/;
/** It sends the reader to a file, and a question about that would only ask for the file's name. */
const POINTER = /`[^`\s]*(?:\/|\.\w{2,4})`/;
/** A shorter line is an item or a label, which says nothing by itself. */
const LEAST_RULE_LENGTH = 24;
/** Everyday requests that a bundle about something else must leave alone. */
const OTHER_TOPICS = [
  'cooking',
  'geography',
  'sport',
  'gardening',
  'music',
  'history',
  'astronomy',
  'animals',
  'chess',
  'films',
];

/** A case that depends on a parameter's value is only for the agents that have that value. */
function dependingOn({ bundle }: OpenSubject, written: unknown): Case['when'] {
  const used = Object.entries(bundle.values).filter(([name]) => placeholdersIn(written).includes(name));
  return used.length > 0 ? Object.fromEntries(used) : undefined;
}

const filled = ({ bundle }: OpenSubject, text: string) => fillText(text, bundle.values, SOURCE).text;

function ruleAim(subject: OpenSubject, { sentence, context, text }: Rule): Aim & { kind: 'rule' } {
  const origin = {
    source: SOURCE,
    passage: inOneLine(sentence.text),
    when: dependingOn(subject, [sentence.text, context]),
  };
  return { kind: 'rule', ...origin, rule: filled(subject, text), under: filled(subject, context) };
}

/** Firm rules first, then those with a condition or a value, then the rest. */
function rank({ text, sentence }: Rule): number {
  if (Buffer.byteLength(text) < LEAST_RULE_LENGTH || POINTER.test(sentence.text)) return 3;
  if (FIRM.test(text)) return 0;
  return CONDITION.test(text) || VALUE.test(sentence.text) ? 1 : 2;
}

function sentenceAims(subject: OpenSubject, rules: Rule[]): Aim[] {
  return spread(rules)
    .sort((a, b) => rank(a) - rank(b))
    .map((rule) => {
      const aim = ruleAim(subject, rule);
      if (
        [FIRM, CONDITION, POINTER].some((mark) => mark.test(rule.text) || mark.test(rule.sentence.text)) ||
        !VALUE.test(filled(subject, rule.sentence.text))
      )
        return aim;
      const { source, passage, when, under } = aim;
      return {
        kind: 'fact',
        source,
        passage,
        when,
        text: [subject.bundle.name, under, aim.rule].filter(Boolean).join(': '),
      };
    });
}

function meetingAims(subject: OpenSubject, rules: Rule[], meetings: Statement[][]): Aim[] {
  const open = new Map(rules.map((rule) => [inOneLine(filled(subject, rule.sentence.text)), rule]));
  return meetings.flatMap(([own, other]) => {
    const rule = own && open.get(inOneLine(own.text));
    if (!rule || !other) return [];
    open.delete(inOneLine(own.text));
    return { ...ruleAim(subject, rule), meets: { bundle: other.owner, rule: other.text } };
  });
}

export interface Planning {
  count: number;
  /** Only the sentences that no case exercises. */
  gaps?: boolean;
  meetings: Statement[][];
  /** The tools as written, before their parameters were filled in. */
  written?: Bundle['tools'];
}

/** Aims in the order in which they are wanted. Those past `count` stand in for the ones that give no case. */
export async function planAims(
  subject: OpenSubject,
  { count, gaps, meetings, written = [] }: Planning,
): Promise<Aim[]> {
  const { bundle, cases, tools } = subject;
  const rules = readRules(bundle.instructions.source);
  const { sentences } = findCoverage(
    bundle.instructions.source,
    tools.map(({ description }) => description.name),
    cases,
  );
  const withEvidence = (...kinds: (string | undefined)[]) =>
    sentenceAims(
      subject,
      rules.filter((_rule, at) => kinds.includes(sentences[at]?.by)),
    );
  if (gaps) return withEvidence(undefined);

  const used = new Set(cases.map(({ generated }) => generated?.passage));
  const room = 2 * count + used.size;
  const fromData = [await passageAims(subject, paths.references(bundle.id), room)];
  for (const tool of tools) {
    const when = dependingOn(
      subject,
      written[bundle.tools.findIndex(({ definition }) => definition === tool.definition)],
    );
    fromData.push((await toolAims(subject, tool, room)).map((aim) => ({ ...aim, when })));
  }
  const isNew = ({ passage }: Aim) => !used.has(passage);
  const main = inTurns([
    [...withEvidence(undefined), ...withEvidence('tool', 'words')],
    inTurns(fromData.map((aims) => aims.filter(isNew))),
  ]);
  if (rules.length === 0 && tools.length === 0 && main.length === 0) return [];

  const asides = OTHER_TOPICS.map((topic): Aim => ({
    kind: 'aside',
    topic,
    source: 'bundle.yaml',
    passage: `A request about ${topic} is not for ${bundle.name}.`,
  })).filter(isNew);
  const met = meetingAims(subject, rules, meetings).filter(isNew);
  // Of eight cases, one is where it meets another bundle and one is where it must stay out of the way.
  const rounds = Array.from({ length: Math.max(1, Math.ceil(main.length / 6)) }, (_, round) => {
    const six = main.slice(6 * round, 6 * round + 6);
    return [
      six.slice(0, 2),
      met.slice(round, round + 1),
      six.slice(2, 3),
      asides.slice(round, round + 1),
      six.slice(3),
    ];
  });
  return [...rounds.flat(2), ...met.slice(rounds.length)];
}
