import { wordSet } from './lexicon.ts';

export const DETERMINERS = wordSet(
  'a an the this that these those your our their his her its my any every each all some no both either another',
);
export const PRONOUNS = wordSet(
  "i you we it he she him us me itself themselves anyone anybody everyone who whom whose which what how why 's",
);
export const MODALS = wordSet('must should shall will would may can could might');
export const COPULAS = wordSet('is are am was were be been being');
export const NEGATORS = wordSet('not never no avoid fail-to nothing none neither nor nobody');
export const UNIVERSALS = wordSet(
  'always every each all any anyone anything everything everyone everywhere anywhere throughout entire whenever regardless',
);
export const HEDGES = wordSet(
  'usually generally normally typically ideally preferably prefer sometimes occasionally sparingly',
);
/** Who a rule is addressed to. */
export const ADDRESSEES = wordSet('you we i assistant agent bot model ai chatbot it');

export const PREPOSITIONS = {
  place: wordSet('in into on onto inside within at from under across against'),
  recipient: wordSet('to toward towards'),
  manner: wordSet('with by via using through as like'),
  occasion: wordSet('for during upon outside over between'),
  per: wordSet('per'),
  topic: wordSet('of about regarding concerning behind'),
};

export const OPENERS = {
  condition: wordSet('if when whenever where wherever while'),
  exception: wordSet('unless except excluding'),
  aside: wordSet('because since regardless including although though whereas'),
  contrast: wordSet('instead-of'),
  examples: wordSet('such-as'),
  before: wordSet('before'),
  after: wordSet('after once'),
  until: wordSet('until'),
  without: wordSet('without'),
};

/** "Links are forbidden": the last word carries the force. */
export const VERDICTS = {
  never: wordSet('forbidden prohibited banned disallowed unacceptable off-limits discouraged barred inappropriate'),
  must: wordSet('required mandatory compulsory obligatory essential expected'),
  may: wordSet('allowed permitted fine ok okay acceptable welcome encouraged accepted'),
  neednt: wordSet('optional unnecessary'),
};

const PERSON = String.raw`(?:the |a |your |their )?(?:user|customer|client|caller|patient|guest|student|person|them|people)s?`;

/** Many ways to say one thing, rewritten to the one that the grammar knows. Applied in order, ignoring case. */
export const IDIOMS: [pattern: string, replacement: string][] = [
  // Contractions and spellings
  [String.raw`can'?t|cannot`, 'can not'],
  [String.raw`won't`, 'will not'],
  [String.raw`(do|does|did|is|are|was|were|has|have|should|must|need|would|could)n'?t`, '$1 not'],
  [String.raw`(you|we|they)'re`, '$1 are'],
  [String.raw`(it|that|there|what)'s`, '$1 is'],
  [String.raw`(you|we|they|i)'(?:ve|ll|d)`, '$1'],
  [String.raw`and/or`, 'or'],
  [String.raw`pls|plz`, 'please'],
  // Force
  [
    String.raw`(?:under no circumstances?|on no account|at no (?:point|time)|in no case),? (?:should|may|must|can|are|will|do) (?:you|we|the \w+)(?: to)?`,
    'never',
  ],
  [
    String.raw`(?:under no circumstances?|on no account|at no (?:point|time)|in no case),? (?:should|may|must|can) (.+?) be`,
    '$1 must never be',
  ],
  [String.raw`under no circumstances?|on no account|at no (?:point|time)`, 'never'],
  [
    String.raw`(?:it is|it will be) (?:\w+ly |very )?(?:important|essential|critical|vital|crucial|mandatory|imperative|necessary|required|best)(?: that| to| for you to)?`,
    '',
  ],
  [
    String.raw`it is (?:\w+ly )?(?:forbidden|prohibited|not (?:allowed|permitted|acceptable|ok|okay)|never (?:acceptable|ok|okay))(?: for you)? to`,
    'never',
  ],
  [
    String.raw`it is (?:\w+ly )?(?:fine|ok|okay|acceptable|alright|safe)(?: for you)? to|feel free to|(?:do not|never) (?:hesitate|be afraid) to`,
    'you may',
  ],
  [
    String.raw`(?:is|are) (not |never )?(?:allowed|permitted|free|welcome|authori[sz]ed|empowered|able|cleared) to`,
    'may $1',
  ],
  [String.raw`(?:is|are) (?:\w+ly )?(?:forbidden|prohibited|banned|barred) (?:to|from)`, 'must not'],
  [
    String.raw`(?:there is )?no need to|(?:do not|never) bother(?: to)?|it is (?:not necessary|unnecessary) to`,
    'need-not',
  ],
  [String.raw`(?:there is )?no need for|do not worry about`, 'need-not include'],
  [
    String.raw`(?:do not|does not|never) (?:need|have) to|need not|(?:is|are) not (?:required|obliged|expected) to`,
    'need-not',
  ],
  [
    String.raw`(?:is|are) (not |never |always )?(?:(?:required|expected|supposed|meant|encouraged|obliged) )?to(?= \w)`,
    'must $1',
  ],
  [String.raw`(?:needs?|has|have|ought) to`, 'must'],
  [
    String.raw`(?:make|be) (?:sure|certain|careful)(?: that| to)?|ensure(?: that)?|remember(?: to| that)|take care to|go ahead and|(?:i|we) (?:want|need|expect|like) you to|your (?:job|task|role|goal) is to|your (?:job|task|role|goal) must`,
    '',
  ],
  [String.raw`(?:try|aim|strive|attempt) (not )?to(?! \w+ again)`, '$1'],
  [
    String.raw`(?:refrain|abstain) from|steer clear of|stay away from|keep away from|hold off on|shy away from`,
    'avoid',
  ],
  [String.raw`(?:fail|forget|neglect|refuse|decline) to`, 'fail-to'],
  [String.raw`(?:has|have) no place`, 'is forbidden'],
  [String.raw`off limits|out of bounds|a no-no|not an option`, 'forbidden'],
  [String.raw`is a must`, 'is required'],
  [
    String.raw`by default|as a (?:general )?rule|in general|(?:where|when|whenever|wherever|if) (?:possible|appropriate|practical|feasible|you can)`,
    'usually',
  ],
  [String.raw`default to`, 'usually use'],
  [
    String.raw`at all times|every time(?=\W*$)|in (?:all|every) (?:cases?|situations?|circumstances)|(?:under|in) any circumstances?|without (?:exception|fail)|no exceptions?|for any reason|for anything|at any (?:point|time|cost)|at all(?! \w)|whatsoever`,
    'always',
  ],
  [
    String.raw`(?:never|do not) (\w+) (in |with )?(?:any |a )?(?:other )?(?:languages?|formats?|anything) (?:other than|but|except|besides)`,
    '$1 only $2',
  ],
  [String.raw`(?:and |with )?nothing (?:else|more)|exclusively|solely|nothing but|nothing except`, ' only'],
  [String.raw`(\S+) is the only (?:\w+ )?(?:way|tool|method|channel) (?:to|for)`, 'only use $1 to'],
  [String.raw`(?:tell|advise|instruct|encourage|urge) (?:the |all |every |each )?\w+ to(?! the| an?\b)`, 'recommend'],
  [
    String.raw`be (?:left|kept) (?:exactly )?(?:unchanged|untouched|alone|intact|as is|as it is|as they are|as written)`,
    'not be changed',
  ],
  // Phrasal verbs whose particle follows the object
  [String.raw`leav(?:e|ing) ([^,;]{1,50}?) un(\w+ed)`, 'fail-to $2 $1'],
  [String.raw`go un(\w+ed)`, 'fail-to be $1'],
  [String.raw`(?:leave|keep) ([^,;]{1,60}?) (?:out of|off of|off)(?= \w)`, 'omit $1 in'],
  [String.raw`leave ([^,;]{1,60}?) (?:out|off)`, 'omit $1'],
  [
    String.raw`(?:keep|treat) ([^,;]{1,60}?) (?:as )?(?:strictly )?(?:confidential|secret|private|hidden|to yourself)`,
    'hide $1',
  ],
  [
    String.raw`(?:is|are|be|stays?|remains?) (?:kept )?(?:strictly )?(?:confidential|secret)(?=\W*$| and|[,;])`,
    'be hidden',
  ],
  [
    String.raw`(?:leave|keep) ([^,;]{1,60}?) (?:exactly )?(?:unchanged|untouched|alone|intact|as is|as it is|as they are|as written)`,
    'fail-to change $1',
  ],
  [
    String.raw`(turn|switch|back|look|hand|make|clean|bring|give|point|read) ((?:\w+ ){1,3}?)(on|off|up|over|out|away)(?=\W*$|[,;]| (?:to|in|for|before|after|when|if))`,
    '$1 $3 $2',
  ],
  [String.raw`let (${PERSON}) know`, 'tell $1'],
  [String.raw`(?:be|stay) (?:upfront|open|transparent|honest|clear) (?:about|that)`, 'disclose'],
  [String.raw`(?:sign|end|close|finish|conclude) ((?:\w+ ){1,3}?)off`, 'sign $1'],
  // Links between clauses
  [
    String.raw`such as|for (?:example|instance)|e\.g\b\.?|(?<=(?:words|phrases|terms|openers|expressions) )like`,
    'such-as',
  ],
  [
    String.raw`(?:as|so) long as|provided(?: that)?(?= (?:the|they|you|it)\b)|in (?:the )?(?:case|event)s? (?:of|that|where)|in case(?= (?:the|they|you|an?|it)\b)|(?:each|every|any) time|anytime|^should(?= (?:a|an|the|you|they|someone)\b)`,
    'if',
  ],

  [String.raw`as soon as(?! possible)`, 'once'],
  [
    String.raw`even (?:if|when|where|though|for|after|on|in|with|during|to)|no matter|whatever|whichever|irrespective|whether or not|however (?:long|much|many|hard|small|short)|not even|despite`,
    'regardless ',
  ],
  [
    String.raw`so that|so as to|in order to|i\.e\b\.?,?|or else|given that|due to|especially|particularly|to (?:avoid|ensure|keep|prevent|save|help|reduce|make|protect|stay|maintain|show|build|improve)(?<!^to \w+)`,
    'because',
  ],
  [
    String.raw`other than|apart from|aside from|with the exception of|save for|but not(?= (?:for|when|if|in|on|to)\b)`,
    'except',
  ],
  [String.raw`rather than|instead of|in place of|as opposed to`, 'instead-of'],
  [String.raw`prior to|ahead of`, 'before'],
  [String.raw`till|unless and until`, 'until'],
  [String.raw`followed by|after that|after which|and only then|only then`, 'then'],
  [String.raw`as well as|along with|together with`, 'and'],

  // Settings that take many shapes
  [String.raw`(?<=(?:end|close|finish|start|open|begin) .{0,40})by asking[^,;]*`, 'with a question'],
  [String.raw`(in|as|use|write) (?:full |complete |connected |plain |flowing |normal )?paragraphs`, '$1 prose'],
  [
    String.raw`as (?:few|little) (?:\w+ ){0,2}?(?:tools?|calls|searches|steps|time|lookups|queries|research)(?: \w+)?? as (?:possible|you can)|(?:minimi[sz]e|the fewest|minimal) (?:the number of |possible )?(?:tool (?:calls|use|usage)|searches|lookups|research)|as soon as possible|asap`,
    'quickly',
  ],
  [String.raw`as (?:few words|little) as (?:possible|you can)`, 'briefly'],
  [String.raw`as much detail as (?:possible|you can)`, 'in detail'],
  [String.raw`as (\w+) as (?:possible|you can|necessary|needed)`, '$1'],
  [String.raw`leave no stone unturned|take (?:as long as|all the time) (?:you need|it takes|needed)`, 'be thorough'],
  [
    String.raw`(speed|brevity|thoroughness) (?:matters|is) (?:more|most|key|everything|the priority|your (?:top )?priority)[^,;]*|(?:prioriti[sz]e|optimi[sz]e for|favou?r|value) (speed|brevity|thoroughness)[^,;]*`,
    'use $1$2',
  ],
  [
    String.raw`(?:match|mirror|follow|use) (?:the language (?:of|used by) ${PERSON}|${PERSON}'s? (?:own |preferred )?language|their language)`,
    'use same language',
  ],
  [
    String.raw`(?:the (?:same )?|regardless +)language (?:as |that |which |in which )?(?:${PERSON}|they) (?:\w+ )??(?:writes?|wrote|uses?|used|speaks?|spoke|asked|chose|prefers?|using|writing)(?: to you)?(?: in)?(?<=in (?:the|regardless) .*)|the same language as [^,;]*|${PERSON}'s? (?:own |preferred |native )?language(?<=in .{1,40})|their (?:own )?language`,
    'same language',
  ],
  [
    String.raw`(?:check|confirm|clear it|double-check) with (${PERSON}|(?:a|the|your) (?:\w+ )?(?:manager|supervisor|owner|lead))`,
    'get approval from $1',
  ],
  [
    String.raw`ask(?:ing)? (?:${PERSON} )?(?:first|beforehand|to confirm|for (?:\w+ )?(?:permission|approval|confirmation|consent))|ask(?:ing)?(?: ${PERSON})?(?= before)|(?<=without )(?:asking|checking|prompting|confirming)(?: (?:in|with))?(?: ${PERSON}| anyone)?(?: first)?(?=\W*$|[,;])`,
    'get approval',
  ],
  [
    String.raw`(?:like|as if|the way) (?:you (?:are |would |were )?)?(?:\w+ ){0,3}(?:friend|buddy|mate|pal)s?`,
    'casually',
  ],
  [
    String.raw`(?:that )?you are (?:an? )?(ai|bot|chatbot|robot|language model|automated \w+|virtual assistant)(?<!^you are .*)|being an? (ai|bot)`,
    'ai',
  ],
];

/** Rewritten before quotations and numbers are read. */
export const NOTATIONS: [pattern: string, replacement: string][] = [
  [String.raw`(the (?:key)?word) (?!count|limit|["“'‘*]|\x60)([a-z]+)`, '$1 "$2"'],
  [String.raw`yyyy[-/.]mm[-/.]dd|iso[- ]?8601|iso(?= (?:format|dates?))`, 'iso date'],
  [String.raw`dd?[-/. ]m{1,4}[-/. ]yy(?:yy)?`, 'day first'],
  [String.raw`m{1,4}[-/. ]dd?,?[-/. ]yy(?:yy)?`, 'month first'],
  [String.raw`12[- ]?h(?:ou)?r? (?:clock|time|format|notation)|am/pm`, 'twelve hour clock'],
  [String.raw`24[- ]?h(?:ou)?r? (?:clock|time|format|notation)`, 'twenty four hour clock'],
  [String.raw`u\.s\b\.?`, 'US'],
  [
    String.raw`(?<=the )us(?! (?:english|spelling|dollar|customary))|us(?= (?:customers|users|readers|clients|orders|residents))`,
    'USA',
  ],
  [String.raw`p\.s\b\.?`, 'postscript'],
  [String.raw`in-(?:text|line)`, 'inline'],
  [
    String.raw`stop (?:search|look|research|read|dig)\w*(?: \w+)? (?:as soon as|once|after|when|at) [^,;]*\b(?:first|one|an?)\b[^,;]*|(?:stop at|settle for|go with) the first [^,;]*`,
    'be quick',
  ],
  [
    String.raw`(?:in|within|during) (?:a|one|the|any) (?:single|same|given)(?= (?:turn|reply|message|response|day|week|session))`,
    'per',
  ],
  [String.raw`one at a time|one by one|one after (?:the other|another)`, 'sequentially'],
  [String.raw`one (\w+(?: \w+)?) at a time`, 'only 1 $1 sequentially'],
  [String.raw`(?:exceeds?|go(?:es)? (?:over|beyond|above|past)|runs? (?:over|past))(?= \W?\w)`, 'be more than'],
  [String.raw`an? (\w+) or two`, '1 to 2 $1'],
  [String.raw`a single|one single`, 'exactly 1'],
  [String.raw`a couple(?: of)?`, '2 to 3'],
  [String.raw`half an hour`, '30 minutes'],
  [
    String.raw`(?<=(?:than|within|under|least|most|to|over|for) )an?(?= (?:second|minute|hour|day|week|month|year|page|paragraph|sentence)\b)`,
    '1',
  ],
  [String.raw`twice`, '2 times'],
  [String.raw`(?<!at )once(?=\W*$|[,;]| (?:at|per|a|an|only|and|before|max|every|then)\b)`, '1 time'],
];
