import { boundsOf } from '../claims/bounds.ts';
import { gatesOf } from '../claims/gates.ts';
import { specific, type Terms, termsOf } from '../claims/terms.ts';
import type { Reading, Rule } from '../detector.ts';
import { wordsOf } from '../parse/assemble.ts';
import type { Clause } from '../parse/clause.ts';

/** What the warnings need to know about one sentence. */
export interface Traits {
  /** It demands or bans tools wholesale. */
  reachesAllTools: boolean;
  /** It demands every tool, whatever the request. */
  demandsAllTools: boolean;
  /** The most tool calls that it allows in any one turn. */
  toolBudget: number;
  effort: 'quick' | 'thorough' | undefined;
  /** Identifiers, and whether the wording treats each as a tool. */
  identifiers: { name: string; isCalled: boolean }[];
  /** What it bans outright, and what it wants approved. */
  banned: Terms;
  gated: Terms[];
  /** Equal for two sentences that give the same rule. Empty if it gives none. */
  signature: string;
}

const IDENTIFIER = /`([A-Za-z][\w.-]*)(?:\(\))?`|(?<![\w./{<$@-])([a-z][a-z\d]*(?:_[a-z\d]+)+)(?![\w/@-]|\.\w)/g;
const CALLING = /(?:\b(?:call|calls|calling|invoke|invoking|tool)|调用|工具)\s*(?:the )?$/i;
const USING = /(?:\b(?:use|using|with|via|through|run)|使用|通过|用)\s*(?:the )?$/i;
const NOT_A_TOOL =
  /^\s*(?:[=:]|(?:field|parameter|argument|column|key|flag|variable|table|value|property|option|setting|status|format|case|set|for (?:variable|function|file|names))|字段|参数)/i;
const OWN_TOOLS = /\b(?:these|those|this bundle|listed|above|below|following)\b|这些|以下|上述/i;

function identifiersIn(text: string): Traits['identifiers'] {
  return Array.from(text.matchAll(IDENTIFIER), (match) => {
    const name = match[1] ?? match[2] ?? '';
    const before = text.slice(Math.max(0, match.index - 16), match.index);
    const after = text.slice(match.index + match[0].length);
    const isUsed = USING.test(before) && /^[a-z]+_[a-z_]+$/.test(name) && name !== 'snake_case';
    const isCalled =
      /^\s*(?:tool\b|工具)/i.test(after) || ((CALLING.test(before) || isUsed) && !NOT_A_TOOL.test(after));
    return { name, isCalled };
  });
}

const isUnconditional = ({ conditions, exceptions, overrides }: Clause) =>
  conditions.length + exceptions.length === 0 && !overrides;

function reachesAllTools(clause: Clause): boolean {
  const isAboutTools = clause.objects.some(
    (object) => termsOf(object).join() === 'tool' && !object.some(({ amount }) => amount),
  );
  if (!isAboutTools || clause.overrides || !/^(?:use|run|make|try)$/.test(clause.action)) return false;
  if (clause.force === 'never') return isUnconditional(clause) && clause.steps.length + clause.adjuncts.length === 0;
  const isEvery = clause.objects
    .flat()
    .some(({ text }) => /^(?:every|all|each)$/.test(text) || (clause.isUniversal && text === '工具'));
  return clause.force === 'must' && isEvery;
}

function toolBudgetOf(clauses: Clause[]): number {
  const limits = clauses
    .filter(isUnconditional)
    .flatMap(boundsOf)
    .filter(({ amount, subject }) => amount.dimension === 'tool' && subject.length === 0);
  return Math.min(...limits.map(({ amount }) => amount.max));
}

function effortOf(clauses: Clause[]): Traits['effort'] {
  const wanted = clauses.filter(({ force, mood }) => force === 'must' && mood === 'order');
  const concepts = termsOf(wanted.flatMap(wordsOf));
  const searchesAll = wanted.some(
    ({ action, objects }) => action === 'search' && objects.flat().some(({ text }) => /^(?:every|all)$/.test(text)),
  );
  if (concepts.includes('thorough') || searchesAll || wanted.some(reachesAllTools)) return 'thorough';
  return wanted.some(
    (clause) =>
      isUnconditional(clause) &&
      termsOf(wordsOf(clause)).includes('quick') &&
      /^(?:be|use|answer|think|make|keep)$/.test(clause.action),
  )
    ? 'quick'
    : undefined;
}

function signatureOf(clauses: Clause[], text: string): string {
  if (!clauses.some(({ mood }) => mood === 'order') || /[:：]\W*$/.test(text)) return '';
  const parts = clauses.map((clause) => {
    const phrases = [
      wordsOf(clause),
      ...clause.conditions,
      ...clause.exceptions,
      ...clause.steps.map(({ words }) => words),
    ];
    const terms = phrases.map((words) =>
      words.flatMap(
        ({ concept, amount, text: word }) => amount?.text ?? (concept || (/^(?:not|no|不)$/.test(word) ? word : [])),
      ),
    );
    return [
      clause.force,
      clause.action,
      clause.exceptions.length,
      ...clause.steps.map(({ role }) => role),
      ...terms,
    ].join('|');
  });
  return specific(termsOf(clauses.flatMap(wordsOf))).length > 0 ? parts.join('\n') : '';
}

const known = new WeakMap<Reading, Traits>();

export function traitsOf({ reading, sentence: { text } }: Rule): Traits {
  const { clauses } = reading;
  const isOutright = (clause: Clause) =>
    clause.force === 'never' && isUnconditional(clause) && clause.steps.length + clause.adjuncts.length === 0;
  const traits = known.get(reading) ?? {
    reachesAllTools: clauses.some(reachesAllTools) && !OWN_TOOLS.test(text),
    demandsAllTools:
      clauses.some((clause) => clause.force === 'must' && isUnconditional(clause) && reachesAllTools(clause)) &&
      !OWN_TOOLS.test(text),
    toolBudget: toolBudgetOf(clauses),
    effort: effortOf(clauses),
    identifiers: identifiersIn(text),
    banned: termsOf(
      clauses
        .filter((clause) => isOutright(clause) && /^(?:use|run)$/.test(clause.action))
        .flatMap(({ objects }) => objects.flat()),
    ),
    gated: clauses
      .flatMap(gatesOf)
      .filter(({ isNeeded, situation }) => isNeeded && situation.terms.length + situation.ranges.length === 0)
      .map(({ words }) => words.map(({ text: word }) => word)),
    signature: signatureOf(clauses, text),
  };
  known.set(reading, traits);
  return traits;
}
