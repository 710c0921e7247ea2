const STOP_WORDS = new Set(
  `a an and any are as at be by can could do does for from get give has have how i if in into is it its me my of on one or
  our please return returns should show tell that the their them then there this to tool us use was we what when where
  which who why will with would you your 的 了 是 吗 请 我 在`.split(/\s+/),
);

const segmenter = new Intl.Segmenter('en', { granularity: 'word' });

function stem(word: string): string {
  return word.length > 3 ? word.replace(/(ing|ed|es|s|e)$/, '') : word;
}

/** The words that carry meaning, in a form that survives plurals and tenses. Identifiers are split. */
export function wordsOf(text: string): Set<string> {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/[_.]/g, ' ');
  const words = [...segmenter.segment(spaced.toLowerCase())].filter(({ isWordLike }) => isWordLike);
  return new Set(words.flatMap(({ segment }) => (STOP_WORDS.has(segment) ? [] : stem(segment))));
}

export function overlap(text: string, words: Set<string>): number {
  return wordsOf(text).intersection(words).size;
}
