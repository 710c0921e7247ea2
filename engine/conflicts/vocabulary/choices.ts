const MORE_LANGUAGES = `hindi dutch swedish norwegian danish finnish polish turkish greek hebrew thai vietnamese indonesian
  malay tagalog swahili ukrainian czech romanian hungarian bengali tamil telugu urdu persian punjabi marathi gujarati kannada
  nepali cantonese welsh catalan bulgarian`;

export interface Choice {
  /** The kind of the finding. */
  kind: string;
  /** What is being chosen, as it reads in a message. */
  name: string;
  /** Sets of concepts, of which at most one can hold. A concept without an entry in `SETTINGS` is its own word. */
  exclusive: string[];
}

export const CHOICES: Choice[] = [
  {
    kind: 'format',
    name: 'format',
    exclusive: [
      'json xml yaml toml csv html latex markdown plaintext',
      'pdf docx xlsx csv json html markdown plaintext',
      'json xml yaml csv prose bullets numbered table verse',
      'json prose list table',
      ...'table bold italic heading codeblock formatting'.split(' ').map((markup) => `plaintext ${markup}`),
      'json heading',
      'json bold',
      'dialogue epistle monologue verse json table',
    ],
  },
  {
    kind: 'format',
    name: 'letter case',
    exclusive: ['allcaps lowercase titlecase sentencecase', 'camel snake kebab pascal'],
  },
  { kind: 'format', name: 'notation', exclusive: ['tabs spaces', 'singlequotes doublequotes', 'digits spelled'] },
  {
    kind: 'format',
    name: 'citation style',
    exclusive: ['inline footnote endnote', 'apa mla chicago harvard ieee vancouver bluebook oscola'],
  },
  {
    kind: 'language',
    name: 'language',
    exclusive: [
      `english chinese spanish french german japanese korean russian portuguese italian arabic mirror ${MORE_LANGUAGES}`,
      'british american',
      'simplified traditional',
      'bilingual monolingual',
    ],
  },
  {
    kind: 'tone',
    name: 'tone',
    exclusive: [
      'formal casual',
      'formal humor',
      'professional slang',
      'serious humor',
      'serious enthusiastic',
      'warm detached',
      'enthusiastic detached',
      'enthusiastic neutral',
      'neutral opinionated',
      'blunt gentle',
      'polite rude',
      'warm rude',
      'confident hedged',
      'technical simple',
      'objective emotional',
      'objective opinionated',
      'neutral emotional',
      'detached emotional',
      'neutral persuasive',
      'optimistic pessimistic',
      'enthusiastic pessimistic',
      'poetic literal',
      'poetic simple',
      'archaic modern',
      'archaic casual',
      'serious casual',
      'calm enthusiastic',
      'calm pressing',
      'harsh gentle',
      'stern gentle',
      'stern warm',
      'harsh warm',
      'harsh optimistic',
      'serious sarcasm',
      'humble confident',
      'formal slang',
      'objective persuasive',
      'objective humor',
      'detached humor',
      'neutral optimistic',
      'neutral pessimistic',
      'humor pessimistic',
      'polite sarcasm',
      'gentle rude',
      'professional rude',
    ],
  },
  { kind: 'length', name: 'length', exclusive: ['short long'] },
  { kind: 'effort', name: 'effort', exclusive: ['thorough quick'] },
  { kind: 'ask-first', name: 'way to handle doubt', exclusive: ['clarify assume'] },
  { kind: 'tool', name: 'way to make calls', exclusive: ['parallel serial'] },
  {
    kind: 'tone',
    name: 'voice',
    exclusive: [
      'firstperson secondperson thirdperson',
      'activevoice passive',
      'pasttense presenttense futuretense imperative',
      'firstname surname',
      'verbatim ownwords',
    ],
  },
  {
    kind: 'value',
    name: 'unit',
    exclusive: [
      'metric imperial',
      'celsius fahrenheit',
      'kilometres miles',
      'kilograms ounces',
      'hectares acres',
      'usd eur gbp cny jpy cad aud hkd chf inr mxn',
    ],
  },
  {
    kind: 'value',
    name: 'date or time format',
    exclusive: ['clock12 clock24', 'ymd dmy mdy', 'utc localtime eastern pacific beijing'],
  },
  { kind: 'value', name: 'sort order', exclusive: ['ascending descending alphabetical', 'oldest newest alphabetical'] },
  {
    kind: 'value',
    name: 'tool',
    exclusive: ['npm yarn pnpm bun', 'pip poetry conda uv', 'jest vitest mocha', 'pytest unittest'],
  },
];

/** Things a reply can have several of, side by side. */
export const LAYOUT_PARTS = new Set('list bullets numbered table bold italic heading codeblock'.split(' '));
export const DATA_FORMATS = new Set('json xml yaml toml csv html latex pdf docx xlsx'.split(' '));

/** These set the tone or length of a reply, but mean something else beside other nouns: "technical debt". */
export const LOOSE_ADJECTIVES = new Set(
  `technical simple simplest accessible balanced measured cautious minimal compact loose moving happy soft mild fun reserved modern
  polished frank bitter grim distant supportive encouraging objective factual dry cold grave academic informal literal`.split(
    /\s+/,
  ),
);
