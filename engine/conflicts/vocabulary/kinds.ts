/** The first is a kind, or a part, of the others: a ban on those reaches it. */
export const BROADER: Record<string, string> = {
  phone: 'contactinfo personal',
  emailaddress: 'contactinfo personal',
  homeaddress: 'contactinfo personal',
  contactinfo: 'personal',
  birthdate: 'personal',
  ssn: 'personal',
  card: 'personal',
  password: 'secret',
  apikey: 'secret',
  fee: 'price',
  painkiller: 'medication medical',
  medication: 'medical',
  diagnose: 'medical',
  investment: 'financial',
  ask: 'question',
  clarify: 'question',
  singlequotes: 'quotemark',
  doublequotes: 'quotemark',
  dose: 'medication medical',
  wine: 'alcohol',
  beer: 'alcohol',
  cocktail: 'alcohol',
  election: 'politics',
  stock: 'investment financial',
  crypto: 'investment financial',
  saturday: 'weekend',
  sunday: 'weekend',
  comma: 'punctuation',
  oxford: 'comma punctuation',
  period: 'punctuation',
  semicolon: 'punctuation',
  dash: 'punctuation',
  exclamation: 'punctuation',
  greet: 'preamble',
  calculator: 'tool',
  asterisk: 'symbol',
  quotemark: 'punctuation',
  colon: 'punctuation',
  questionmark: 'punctuation',
  ellipsis: 'punctuation',
  hyphen: 'punctuation',
  parenthesis: 'punctuation',
  statistic: 'number',
  digits: 'number',
  pork: 'meat',
  beef: 'meat',
  poultry: 'meat',
  peanut: 'nut allergen',
  nut: 'allergen',
  reasoning: 'explain',
  anecdote: 'story',
  titlecase: 'capital',
  sentencecase: 'capital',
  allcaps: 'capital',
  html: 'formatting',

  bullets: 'list markdown formatting',
  numbered: 'list formatting',
  list: 'formatting',
  table: 'markdown formatting',
  bold: 'markdown formatting',
  italic: 'markdown formatting',
  heading: 'markdown formatting',
  codeblock: 'markdown formatting',
  markdown: 'formatting',
  british: 'english',
  american: 'english',
  simplified: 'chinese',
  traditional: 'chinese',
  slang: 'casual',
  sarcasm: 'humor',
  stern: 'serious',
  celsius: 'metric',
  kilometres: 'metric',
  kilograms: 'metric',
  fahrenheit: 'imperial',
  miles: 'imperial',
  ounces: 'imperial',
};

const concepts = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** The reply and its reader are in every rule's background. They matter only against another place or recipient. */
export const BACKGROUND = concepts('user reply');
export const PEOPLE = concepts(
  'user manager human staff outsider doctor lawyer child supplier competitor expert novice owner editor candidate relative member',
);
/** Text that goes somewhere other than the reply. */
export const ELSEWHERE = concepts(`file log note ticket database commitmessage comment code internal tool pullrequest
  export argument payload store variable api backup bug think search`);
/** Pieces of writing that can be the whole reply. */
export const WHOLE_TEXTS = concepts(`story essay article email letter publish blog report speech verse script explain
  summarize document read guide proposal newsletter memo analysis overview announcement advert`);
export const TEXT_PARTS = concepts('preamble conclusion section paragraph body think sentence beginning ending');
/** A "wine pairing" is about wine: these nouns pass the sense on to the one before. */
export const WRAPPER_NOUNS = concepts(`pair option recommend rang number name line section statement note question cite
  example tip idea tool separ`);
/** These say that something has a size, not what it is: "the return window", "a budget of two calls". */
export const MEASURES = concepts(`maximum minimum window deadline budget threshold size allowance quota target rang
  default long short serial headcount`);
