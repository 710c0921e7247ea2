import model from 'wink-eng-lite-web-model';
import winkNLP, { type ItsFunction } from 'wink-nlp';
import * as english from '../vocabulary/english.ts';
import { LIGHT_ACTIONS } from '../vocabulary/action-kinds.ts';
import { BACKGROUND, PEOPLE } from '../vocabulary/kinds.ts';
import { actionByForm, choiceOf, conceptByForm } from '../vocabulary/lexicon.ts';
import { TELLING_MODIFIERS } from '../vocabulary/fillers.ts';
import { functionWord, type Word } from './clause.ts';
import type { Marks } from './marks.ts';

const nlp = winkNLP(model, ['pos']);
const its = nlp.its as unknown as Record<'pos' | 'lemma', ItsFunction<string>>;
export const stem = model.addons.stem as (word: string) => string;

const TOKEN = /[\ue000-\uf8ff]|'s\b|[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*|[,;:—]|\p{Extended_Pictographic}/gu;
/** "Voice replies" are some replies, though "reply text" is all of them. */
const CHANNELS = new Set(['voice', 'text']);
const LONGEST_ENTRY = 4;
const WEEKDAY = /^(?:mon|tues|wednes|thurs|fri|satur|sun)days?$/;
const POS: Record<string, Word['pos']> = { VERB: 'verb', AUX: 'verb', ADJ: 'adjective', ADV: 'adverb' };
const FUNCTION_WORDS = new Set(
  [
    english.DETERMINERS,
    english.PRONOUNS,
    english.MODALS,
    english.COPULAS,
    english.NEGATORS,
    english.HEDGES,
    ...Object.values(english.PREPOSITIONS),
    ...Object.values(english.OPENERS),
    ', ; : — and or but so then than only always do does did has had need-not whether otherwise however'.split(' '),
  ].flatMap((words) => [...words]),
);

/** "Recommendation" is about recommending. Settings are left out: "briefing" is not about being brief. */
const conceptByStem = new Map(
  [...conceptByForm, ...[...actionByForm].filter(([, action]) => !LIGHT_ACTIONS.has(action) || action === 'disclose')]
    .filter(
      ([form, concept]) =>
        concept &&
        !choiceOf(concept) &&
        !BACKGROUND.has(concept) &&
        !PEOPLE.has(concept) &&
        /^[a-z]+(?<!ly|ing)$/.test(form),
    )
    .reverse()
    .map(([form, concept]) => [stem(form), concept]),
);

interface Token {
  written: string;
  text: string;
  lemma: string;
  tag: string;
}

function tag(words: string[]): { tag: string; lemma: string }[] {
  const tokens = nlp.readDoc(words.join(' ')).tokens();
  const [values, tags, lemmas] = [tokens.out(), tokens.out(its.pos), tokens.out(its.lemma)];
  let next = 0;
  return words.map((word) => {
    const first = next;
    // The tagger splits a few words, such as "gonna", in two.
    for (let length = 0; length < word.length && next < values.length; next++) length += values[next]?.length ?? 1;
    return { tag: tags[first] ?? 'NOUN', lemma: lemmas[first] ?? word };
  });
}

const MAX_REMEMBERED = 20_000;
const verbLemmas = new Map<string, string | null>();

/** The base form of a word, if it can be a verb at all. */
export function verbLemma(text: string): string | null {
  let lemma = verbLemmas.get(text);
  if (lemma === undefined) {
    const frame = /(?:ing|ed)$/.test(text) ? ['you', 'have', 'been'] : ['then', 'you', 'must'];
    const tagged = /^[a-z]+$/.test(text) ? tag([...frame, text, 'the', 'item'])[frame.length] : undefined;
    lemma = actionByForm.has(text) ? text : tagged?.tag === 'VERB' ? tagged.lemma : null;
    if (verbLemmas.size > MAX_REMEMBERED) verbLemmas.clear();
    verbLemmas.set(text, lemma);
  }
  return lemma;
}

export function isUnknownWord(text: string): boolean {
  return text.length > 3 && !conceptByForm.has(text) && nlp.readDoc(text).isOOV(text);
}

function opensWithImperative([first = '', ...rest]: string[]): boolean {
  if (/^(?:always|never|only|please)$/.test(first)) return true;
  const firstFunctionWord = rest.find((word) => FUNCTION_WORDS.has(word)) ?? '';
  return verbLemma(first) === first && !/^(?:must|should|may|can|are|is)$/.test(firstFunctionWord);
}

function tokenise(text: string, marks: Marks): Token[] {
  const written = text.match(TOKEN) ?? [];
  const lower = written.map((token) => token.toLowerCase());
  const standIns = lower.map((token) => {
    if (/^(?:[a-z]{1,30}|,)$/.test(token)) return token;
    if (/^[;:—]$/.test(token)) return ';';
    if (token === 'need-not' || token === 'fail-to') return 'must';
    return marks.wordFor(token)?.amount ? 'two' : token === "'s" ? 'own' : 'item';
  });
  // The tagger was trained on prose, and takes the verb of a bare imperative for a noun.
  const frame = opensWithImperative(lower) ? ['you', 'must'] : [];
  const tags = tag([...frame, ...standIns]).slice(frame.length);
  return written.map((token, index) => {
    const text = lower[index] ?? token;
    const { tag = 'NOUN', lemma = text } = standIns[index] === text ? (tags[index] ?? {}) : {};
    return { written: token, text, lemma, tag };
  });
}

function lookUp(table: ReadonlyMap<string, string>, tokens: Token[]): string | undefined {
  const [first, ...rest] = tokens.map(({ text }) => text.replaceAll('-', ' '));
  const written = [first, ...rest].join(' ');
  const found = table.get(written) ?? table.get(written.replace(/s$/, ''));
  if (found !== undefined || !tokens[0]) return found;
  const lemma = table.get([tokens[0].lemma, ...rest].join(' '));
  // "Longer" and "speeding" do not choose a setting.
  return lemma && choiceOf(lemma) && tokens[0].tag === 'ADJ' ? undefined : lemma;
}

/** "Unverified" and "non-member" are the opposites of "verified" and "member". */
function oppositeOf(text: string): string | undefined {
  const [, afterNon, afterUn] = /^(?:non-(.+)|un(?!der)(\w{2,}ed|paid|known|safe|read))$/.exec(text) ?? [];
  return afterNon ?? (afterUn && (!afterUn.endsWith('ed') || verbLemma(afterUn)) ? afterUn : undefined);
}

function singleWord(token: Token, isName: boolean, isModifier: boolean): Word {
  const { text, written } = token;
  if (FUNCTION_WORDS.has(text) && written !== 'US')
    return { ...functionWord(text), action: actionByForm.get(text === 'has' ? 'have' : text) ?? '' };
  if (/\p{Extended_Pictographic}/u.test(text)) return { text, written, pos: 'noun', concept: 'emoji', action: '' };
  const known = lookUp(conceptByForm, [token]);
  const opposite = known === undefined && !actionByForm.has(token.lemma) ? oppositeOf(text) : undefined;
  if (opposite) {
    const { concept } = singleWord({ ...token, text: opposite, lemma: opposite, tag: 'ADJ' }, false, true);
    return { text, written, pos: 'adjective', concept: concept && `!${concept}`, action: text };
  }
  const lemma = token.lemma === text && /(?:ing|ed)$/.test(text) ? (verbLemma(text) ?? text) : token.lemma;
  const root = stem(
    lemma
      .replaceAll('-', '')
      .replace(/is(e|ation)$/, 'iz$1')
      .replace(/ification$/, 'ify')
      .replace(/sold$/, 'sell'),
  );
  const action = lookUp(actionByForm, [{ ...token, lemma }]);
  const isLightVerb = token.tag === 'VERB' && LIGHT_ACTIONS.has(action ?? '') && !isModifier;
  // A stem must not collide with the name of a concept that it has nothing to do with.
  const ownAction = action && !LIGHT_ACTIONS.has(action) && !choiceOf(action) ? action : undefined;
  const fallback = ownAction ?? conceptByStem.get(root) ?? (choiceOf(root) ? `${root}~` : root);
  const isProper = isName && (known === undefined || (/^.\p{Ll}/u.test(written) && !choiceOf(known)));
  const value = WEEKDAY.test(text) ? 'day' : isProper ? 'name' : undefined;
  const concept = known ?? (isLightVerb ? '' : fallback);
  return { text, written, pos: POS[token.tag] ?? 'noun', concept, action: action ?? (concept || root), value };
}

function compound(tokens: Token[], start: number): { word: Word; length: number } | undefined {
  for (let length = Math.min(LONGEST_ENTRY, tokens.length - start); length > 1; length--) {
    const run = tokens.slice(start, start + length);
    const concept = lookUp(conceptByForm, run);
    const afterDeterminer = english.DETERMINERS.has(tokens[start - 1]?.text ?? '');
    const action =
      afterDeterminer || (start > 0 && run[0]?.tag === 'NOUN' && tokens[start - 1]?.tag === 'NOUN')
        ? undefined
        : lookUp(actionByForm, run);
    if (concept === undefined && action === undefined) continue;
    const written = run.map((token) => token.written).join(' ');
    const meaning = concept ?? (LIGHT_ACTIONS.has(action ?? '') ? '' : (action ?? ''));
    const pos = action && concept === undefined ? 'verb' : 'noun';
    return { length, word: { text: written.toLowerCase(), written, pos, concept: meaning, action: action ?? meaning } };
  }
  return undefined;
}

const COMPOUND_STARTS = new Set(
  [...conceptByForm.keys(), ...actionByForm.keys()]
    .filter((form) => form.includes(' '))
    .map((form) => form.split(' ')[0]),
);

export function englishWords(text: string, marks: Marks): Word[] {
  const tokens = tokenise(text, marks);
  const isShouted = !/\p{Ll}/u.test(text);
  const words: Word[] = [];
  let next = 0;
  for (const [index, token] of tokens.entries()) {
    if (index < next) continue;
    const mayStart = COMPOUND_STARTS.has(token.text.split('-')[0]) || COMPOUND_STARTS.has(token.lemma);
    const found = mayStart ? compound(tokens, index) : undefined;
    const isName = index > 0 && !isShouted && /^\p{Lu}/u.test(token.written) && !/[;:—]/.test(words.at(-1)?.text ?? '');
    const isModifier = token.text.endsWith('ed') && tokens[index + 1]?.tag === 'NOUN';
    words.push(marks.wordFor(token.text) ?? found?.word ?? singleWord(token, isName, isModifier));
    next = index + (found?.length ?? 1);
  }
  return words.map((word, index) => {
    const next = words[index + 1];
    // "Japanese customers" are some customers, and choose no language.
    if (choiceOf(word.concept)?.kind === 'language' && PEOPLE.has(next?.concept ?? '') && next?.pos === 'noun')
      return { ...word, concept: `${word.concept}~` };
    const isModifier =
      TELLING_MODIFIERS.has(word.text) &&
      next?.pos === 'noun' &&
      next.concept &&
      !next.value &&
      !choiceOf(next.concept);
    return isModifier &&
      (!/^(?:reply|maximum|minimum)$/.test(next.concept) || (CHANNELS.has(word.text) && next.text.endsWith('s')))
      ? { ...word, concept: word.text }
      : word;
  });
}
