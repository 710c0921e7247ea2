import { LIGHT_ACTIONS } from '../vocabulary/action-kinds.ts';
import { COORDINATORS, PREPOSITIONS } from '../vocabulary/chinese.ts';
import { actionByForm, conceptByForm } from '../vocabulary/lexicon.ts';
import { functionWord, type Word } from './clause.ts';
import { englishWords } from './english-words.ts';
import type { Marks } from './marks.ts';

const LONGEST_ENTRY = 6;
const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });
const FUNCTION_WORDS = new Set([
  ...COORDINATORS,
  ...Object.values(PREPOSITIONS).flatMap((words) => [...words]),
  '每',
  '不',
  '未',
  '没有',
  '非',
]);

const OPPOSING = new Set(['未', '非']);

const isListed = (form: string) => conceptByForm.has(form) || actionByForm.has(form) || FUNCTION_WORDS.has(form);

function wordFor(text: string): Word {
  const action = actionByForm.get(text);
  if (FUNCTION_WORDS.has(text)) return { ...functionWord(text), action: action ?? '' };
  const concept = conceptByForm.get(text) ?? (action && LIGHT_ACTIONS.has(action) ? '' : (action ?? text));
  return { text, written: text, pos: action ? 'verb' : 'noun', concept, action: action ?? concept };
}

/** The vocabulary's own words of two or more characters come first; the platform's segmenter cuts what lies between. */
function hanWords(run: string): Word[] {
  const words: Word[] = [];
  let unknown = '';
  const flush = () => {
    for (const { segment } of unknown ? segmenter.segment(unknown) : []) {
      const isGlued = segment.length === 2 && /^[向把将用的都请]|[的了]$/.test(segment) && [...segment].every(isListed);
      // The segmenter cuts an unlisted word differently in different company. Its characters are always the same.
      const characters = [...segment].map((text): Word => ({
        text,
        written: text,
        pos: 'noun',
        concept: conceptByForm.get(text) === '' ? '' : text,
        action: text,
      }));
      words.push(...(isGlued ? [...segment].map(wordFor) : isListed(segment) ? [wordFor(segment)] : characters));
    }
    unknown = '';
  };
  for (let at = 0; at < run.length;) {
    let length = Math.min(LONGEST_ENTRY, run.length - at);
    while (length > 1 && !isListed(run.slice(at, at + length))) length--;
    if (length > 1) {
      flush();
      words.push(wordFor(run.slice(at, at + length)));
    } else {
      unknown += run.charAt(at);
    }
    at += length;
  }
  flush();
  return words;
}

/** "未付款" and "非会员" are the opposites of "付款" and "会员". */
function withOpposites(words: Word[]): Word[] {
  return words
    .map((word, index) =>
      OPPOSING.has(words[index - 1]?.text ?? '') && word.concept ? { ...word, concept: `!${word.concept}` } : word,
    )
    .filter(({ text }) => !OPPOSING.has(text));
}

export function chineseWords(text: string, marks: Marks): Word[] {
  return (text.match(/\p{sc=Han}+|[\ue000-\uf8ff]|[a-z][a-z -]*|、/giu) ?? []).flatMap((run) => {
    if (/^[a-z]/i.test(run)) return englishWords(`the ${run}`, marks).slice(1);
    const marked = marks.wordFor(run);
    return marked ? [marked] : withOpposites(hanWords(run));
  });
}
