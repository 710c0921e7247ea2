import { recent } from '#runtime/base/recent.ts';
import { type Sentence, splitSentences } from '#runtime/formats/sentences.ts';
import { estimateTokens } from '#runtime/formats/token-estimate.ts';
import { languageGroup } from '#shared/common-words.ts';
import { plural } from '#shared/format.ts';
import type { Finding } from '#shared/conflicts/finding.ts';
import { findingOf } from '../findings.ts';
import type { PromptText } from '../prompts.ts';
import { isOverlong, type Rule } from '../read/rules.ts';

/** All that the model reads of a pair. */
const MOST_TOKENS = 125;
const MOST_IN_OTHER_SCRIPTS = 0.25;
const OTHER_SCRIPT = /(?![\p{sc=Latin}\p{sc=Han}])\p{L}/gu;

function isForeign(text: string): boolean {
  const share = (text.match(OTHER_SCRIPT)?.length ?? 0) / (text.match(/\p{L}/gu)?.length ?? 1);
  return share >= MOST_IN_OTHER_SCRIPTS || languageGroup(text, 2) === 'continental';
}

const uncheckedByText = recent<Record<'foreign' | 'long', Sentence[]>>(300);

/** What the offline check cannot vouch for, said once for each text and cause. */
export function uncheckedWarnings(source: PromptText, rules: Rule[]): Finding[] {
  const { foreign, long } = uncheckedByText(source.text, () => {
    const sentences = rules.map(({ sentence }) => sentence);
    const foreign = new Set(sentences.filter(({ text }) => isForeign(text)));
    const cut = sentences.filter((each) => !foreign.has(each) && estimateTokens(each.text) > MOST_TOKENS);
    return { foreign: [...foreign], long: [...cut, ...splitSentences(source.text).filter(isOverlong)] };
  });
  const warning = (sentences: Sentence[], why: string) =>
    sentences.slice(0, 1).map((first) => {
      const message = `Conflicts with ${plural(sentences.length, 'sentence')} here can be missed: ${why}. A deep check reads them.`;
      return findingOf('warning', 'unchecked', message, [source.placeOf(first)]);
    });
  return [
    ...warning(foreign, 'the offline check knows only English and Chinese'),
    ...warning(long, 'the offline check does not read all of one that is too long'),
  ];
}
