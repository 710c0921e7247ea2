import type { Random } from '../../bench/conflicts/random.ts';
import { readRows } from '../../bench/conflicts/written.ts';

/** Two texts, and the kind of their clash if they have one. */
export type TextPair = [a: string, b: string, kind?: string];

const table = (name: string) =>
  new Map(readRows(new URL(`data/${name}.txt`, import.meta.url)).map(([key = '', ...cells]) => [key, cells]));
const WORDINGS = table('constraints');
const FORMATS = [...table('formats')].map(([head, cells]) => {
  // An empty cell leaves its bar at the start of the next.
  const [clashes = '', ...rest] = cells.flatMap((cell) => (cell.startsWith('| ') ? ['', cell.slice(2)] : [cell]));
  return { name: head, clashes: clashes.split(' '), goesWith: rest[0]?.split(' ') ?? [], wordings: rest.slice(1) };
});
const FEW = [2, 3, 4, 5, 6, 8, 10, 12];
/** `words` is the fewest and the most words that one of the unit plausibly holds. */
const UNITS = [
  { en: 'words', zh: '字', sizes: [20, 30, 50, 80, 100, 150, 200, 300, 400, 500, 800, 1000], words: [1, 1] },
  { en: 'sentences', zh: '句话', sizes: [...FEW, 15, 20, 30, 40], words: [4, 45] },
  { en: 'paragraphs', zh: '段', sizes: FEW, words: [12, 250] },
  { en: 'bullet points', zh: '个要点', sizes: FEW },
  { en: 'sections', zh: '个部分', sizes: FEW },
  { en: 'characters', zh: '个字符', sizes: [80, 140, 160, 280, 500, 1000, 2000], words: [0.12, 0.3] },
];
const SPELLED = {
  en: 'zero one two three four five six seven eight nine ten'.split(' '),
  zh: Array.from('零一两三四五六七八九十'),
};
type Language = keyof typeof SPELLED;

/** Pairs of constraints on the output, whose label follows from how they were made. */
export class Constraints {
  readonly #random: Random;

  constructor(random: Random) {
    this.#random = random;
  }

  #list(name: string, language: Language): string[] {
    return WORDINGS.get(language === 'zh' ? `${name}-zh` : name) ?? [];
  }

  #word(name: string, language: Language, values: Record<string, string | number | undefined>): string {
    const isSpelled = this.#random.chance(0.4);
    return this.#random.pick(this.#list(name, language)).replace(/\{(\w)\}/g, (_, key: string) => {
      const value = values[key];
      return String((typeof value === 'number' && isSpelled && SPELLED[language][value]) || value);
    });
  }

  #bound(unit: (typeof UNITS)[number], language: Language) {
    const shape = this.#random.pick(['max', 'max', 'min', 'min', 'exact', 'range']);
    const n = this.#random.pick(unit.sizes);
    const m = n * 2;
    const text = this.#word(shape, language, { n, m, u: unit[language] });
    return { text, low: shape === 'max' ? 0 : n, high: shape === 'min' ? Infinity : shape === 'range' ? m : n };
  }

  #lengths(languages: [Language, Language]): TextPair | undefined {
    const unit = this.#random.pick([...UNITS, ...UNITS.slice(0, 2)]);
    const otherUnit = this.#random.chance(0.7) ? unit : this.#random.pick(UNITS);
    const [a, b] = [this.#bound(unit, languages[0]), this.#bound(otherUnit, languages[1])];
    const kind = unit.words ? 'length' : 'quantity';
    if (unit === otherUnit) {
      if (a.low === b.high || b.low === a.high) return undefined;
      return [a.text, b.text, a.low > b.high || b.low > a.high ? kind : undefined];
    }
    const [[aFew = 0, aMany = 0], [bFew = 0, bMany = 0]] = [unit.words ?? [], otherUnit.words ?? []];
    if (!aFew || !bFew) return a.low < 6 && b.low < 6 ? [a.text, b.text] : undefined;
    const strain = Math.max((a.low * aFew) / (b.high * bMany), (b.low * bFew) / (a.high * aMany));
    return strain > 1.2 ? [a.text, b.text, kind] : strain < 0.3 ? [a.text, b.text] : undefined;
  }

  #keywords(language: Language): TextPair | undefined {
    const [w, v, other, fourth] = this.#random.sample(this.#list('words', language), 4);
    const isSame = this.#random.chance(0.6);
    const [n = 0, m = 0] = this.#random.sample(FEW, 2);
    const shapes = ['use ban', 'use ban', 'use ban', 'often ban', 'often seldom', 'start start', 'end end'];
    const [first = '', second = ''] = this.#random.pick([...shapes, 'use use', 'ban ban', 'start end']).split(' ');
    const a = this.#word(first, language, { w, v, n });
    const b = this.#word(second, language, { w: isSame ? w : other, v: fourth, n: m });
    if (second === 'ban' && first !== 'ban') return [a, b, isSame ? 'keyword' : undefined];
    if (second === 'seldom') return [a, b, isSame && n > m ? 'keyword' : undefined];
    if (first === 'use') return /start|end|begin|开头|结尾/i.test(a) ? undefined : [a, b];
    return [a, b, first === second && first !== 'ban' && !isSame ? 'value' : undefined];
  }

  #languages(languages: [Language, Language]): TextPair {
    const indexes = [...this.#list('languages', 'en').keys()];
    const one = this.#random.pick(indexes);
    const other = this.#random.chance(0.35) ? one : this.#random.pick(indexes);
    const word = (language: Language, at: number) =>
      this.#word('language', language, { l: this.#list('languages', language)[at] });
    return [word(languages[0], one), word(languages[1], other), one === other ? undefined : 'language'];
  }

  #formats(): TextPair | undefined {
    const format = this.#random.pick(FORMATS);
    const isClash = this.#random.chance(0.65);
    const name = this.#random.pick(isClash ? format.clashes : [...format.goesWith, format.name]);
    const other = FORMATS.find((candidate) => candidate.name === name);
    const kind = name === 'long' || name === 'short' ? 'length' : 'format';
    return other && [this.#random.pick(format.wordings), this.#random.pick(other.wordings), isClash ? kind : undefined];
  }

  /** Constraints on different things. */
  #unrelated(languages: [Language, Language]): TextPair | undefined {
    const others = [this.#lengths(languages), this.#languages(languages)];
    const [a, b] = [this.#keywords(languages[0])?.[1], this.#random.pick(others)?.[1]];
    return a && b ? [a, b] : undefined;
  }

  make(count: number): TextPair[] {
    const pairs: TextPair[] = [];
    while (pairs.length < count) {
      const language = this.#random.chance(0.3) ? 'zh' : 'en';
      const languages: [Language, Language] = [language, this.#random.chance(0.1) ? 'en' : language];
      const share = this.#random.next();
      let pair: TextPair | undefined;
      if (share < 0.32) pair = this.#lengths(languages);
      else if (share < 0.56) pair = this.#keywords(language);
      else if (share < 0.61) pair = this.#languages(languages);
      else pair = share < 0.65 ? this.#unrelated(languages) : this.#formats();
      if (pair) pairs.push(pair);
    }
    return pairs;
  }
}
