import { containsText } from '#shared/checks/text/words.ts';
import type { Coverage, CoveredSentence } from '#shared/drafts/coverage.ts';
import { entryOf, toolsNamedBy } from '#shared/evals/checks.ts';
import { type Case, shownTurns } from '#shared/workspace/suite.ts';
import { readRules } from '../conflicts/read/rules.ts';
import { readStems } from '../conflicts/shortlist.ts';

/** A case counts when it has this share of a sentence's words, each weighted by its rarity in the instructions. */
const LEAST_SHARE = 0.25;
const LEAST_WORDS = 2;
const LISTED_CASES = 5;

export const inOneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

/** Its checks say what a case is about as much as its request does. What it must not call says nothing. */
function wordsIn(testCase: Case): string {
  const checks = testCase.expect.map(entryOf).map(({ kind, value }) => {
    if (kind === 'asks_before' || kind === 'agreed_before') return `ask confirm before ${value}`;
    return kind === 'never_calls' ? '' : JSON.stringify(value);
  });
  return [testCase.id, ...shownTurns(testCase), testCase.user?.knows, ...checks].join(' ');
}

function casesByKey(cases: readonly Case[], keys: (testCase: Case) => string[]): Map<string, Case[]> {
  const index = new Map<string, Case[]>();
  for (const testCase of cases) {
    for (const key of new Set(keys(testCase))) if (!index.get(key)?.push(testCase)) index.set(key, [testCase]);
  }
  return index;
}

/** Which sentences the cases exercise, judged from their text alone: nothing is run. */
export function findCoverage(instructions: string, tools: string[], allCases: readonly Case[]): Coverage {
  const cases = allCases.filter(({ expect }) => expect.length > 0);
  const rules = readRules(instructions).map(({ sentence }) => ({ sentence, stems: readStems(sentence.text) }));
  const sentences = new Set(rules.map(({ sentence }) => inOneLine(sentence.text)));
  const source = ({ generated }: Case) => inOneLine(generated?.passage ?? '');
  const byPassage = casesByKey(cases, (testCase) => [source(testCase)]);
  const byTool = casesByKey(cases, ({ expect }) => expect.flatMap(toolsNamedBy));
  const byCall = casesByKey(cases, ({ expect }) =>
    expect.filter((check) => !('never_calls' in check)).flatMap(toolsNamedBy),
  );
  // A case that was written from one sentence quotes it, which says nothing of the sentences that resemble that one.
  const byStem = casesByKey(cases, (testCase) => (sentences.has(source(testCase)) ? [] : readStems(wordsIn(testCase))));
  const uses = Map.groupBy(
    rules.flatMap(({ stems }) => stems),
    (stem) => stem,
  );
  const weight = (stem: string) => Math.log(1 + rules.length / (uses.get(stem)?.length ?? 1));

  const sharingWords = (stems: string[]) => {
    const weightOf = (some: string[]) => some.reduce((sum, stem) => sum + weight(stem), 0);
    const shared = new Map<Case, string[]>();
    for (const stem of stems) {
      for (const testCase of byStem.get(stem) ?? []) shared.set(testCase, [...(shared.get(testCase) ?? []), stem]);
    }
    const least = LEAST_SHARE * weightOf(stems);
    return [...shared]
      .filter(([, own]) => own.length >= LEAST_WORDS && weightOf(own) >= least)
      .sort((a, b) => weightOf(b[1]) - weightOf(a[1]))
      .map(([testCase]) => testCase);
  };
  const byNamedTool = (text: string) => {
    const index = /\b(?:never|not|don['’]t)\b/i.test(text) ? byTool : byCall;
    return tools.filter((tool) => containsText(text, tool)).flatMap((tool) => index.get(tool) ?? []);
  };

  return {
    sentences: rules.map(({ sentence: { start, end, text, headings }, stems }): CoveredSentence => {
      const evidence = [
        ['written', byPassage.get(inOneLine(text)) ?? []],
        ['tool', byNamedTool(text)],
        ['words', sharingWords(stems)],
      ] as const;
      const [by, found = []] = evidence.find(([, some]) => some.length > 0) ?? [];
      const ids = [...new Set(found.map(({ id }) => id))].slice(0, LISTED_CASES);
      return { start, end, text, heading: headings.at(-1), by, cases: ids };
    }),
    uncheckedTools: tools.filter((tool) => !byCall.has(tool)),
  };
}
