import { anyOf, formsOf } from './lexicon.ts';

/** A pattern, matched on whole words and ignoring case, and what the grammar reads in its place. */
export type Rewrite = [pattern: string, replacement: string];

const raw = String.raw;
export const oneOf = (list: string) => `(?:${anyOf(formsOf(list))})`;
const NOUN_PHRASE = '([^,;]{1,60}?)';
const FEW_WORDS = raw`((?:\S+ ){1,4}?)`;
const CLAUSE_END = raw`(?=\W*$|[,;])`;
const REST_OF_CLAUSE = '[^,;]*';
const ARTICLE = '(?:the |an? |your |their )?';
const PERSON = `${ARTICLE}${oneOf(`user, customer, client, caller, patient, guest, student, person, them, people, reader, visitor,
  passenger, traveller, traveler, member, developer, learner`)}s?`;
const NOT_EVER = oneOf(
  'under no circumstance, under no circumstances, on no account, at no point, at no time, in no case, in no event',
);
const UNCHANGED = `(?:exactly )?${oneOf('unchanged, untouched, unedited, unaltered, alone, intact, as is, as it is, as they are, as written')}`;
/** Verbs that give the reason for a rule, not the occasion: "to avoid confusion". */
const AIM =
  oneOf(`avoid, ensure, keep, prevent, save, help, reduce, make, protect, stay, maintain, show, build, improve, enhance,
  illustrate, emphasize, emphasise, engage, convey, boost, reflect, demonstrate, support, encourage, reassure, lighten, hook, sound`);
const SOFTWARE = `(?:the|our|this) (?:\\w+ ){0,2}?${oneOf('parser, system, widget, app, client, interface, terminal, display, screen, platform, channel, frontend, ui, device, pipeline')}(?: \\w+)??`;
const ENTITLED = oneOf(
  'allowed, permitted, free, welcome, authorised, authorized, empowered, able, cleared, licensed, entitled',
);

const CONTRACTIONS: Rewrite[] = [
  [`can'?t|cannot`, 'can not'],
  [`won't`, 'will not'],
  [`(do|does|did|is|are|was|were|has|have|should|must|need|would|could)n'?t`, '$1 not'],
  [`(you|we|they)'re`, '$1 are'],
  [`(it|that|there|what)'s`, '$1 is'],
  [`(you|we|they|i)'(?:ve|ll|d)`, '$1'],
  ['and/or', 'or'],
  ['pls|plz|kindly', 'please'],
  ['(?:has|have) been(?= (?:retired|deprecated|disabled|banned))', 'is'],
];

/** Every way to demand, allow or ban becomes a plain modal, "never" or "need-not". */
const FORCES: Rewrite[] = [
  [raw`${NOT_EVER},? (?:is|are) (?!you|we)(.+?) to be`, '$1 must never be'],
  [raw`it is (?:your|the \w+'s) (?:job|duty|responsibility|task|role) to`, ''],
  [raw`(?:is|are) (?:non-?|not )(refund|return|transfer|exchang|renew|cancell|edit)e?able`, 'must never be $1ed'],
  [raw`(?:is|are) (refund|return|transfer|exchang|renew|cancell|edit)e?able`, 'may be $1ed'],
  [raw`${NOT_EVER},? (?:should|shall|may|must|can) (.+?) be`, '$1 must never be'],
  [raw`${NOT_EVER},? (?:should|shall|may|must|can|are|is|will|do) (?:you|we|the \w+)(?: to)?`, 'never'],
  [`${NOT_EVER}|no longer`, 'never'],
  [
    raw`it is (?:\w+ly |very )?${oneOf('important, essential, critical, vital, crucial, mandatory, imperative, necessary, required, best')}(?: that| (?:for \w+(?: \w+)? )?to)?`,
    '',
  ],
  [
    raw`it is (?:\w+ly )?(?:forbidden|prohibited|unacceptable|(?:not|never) (?:allowed|permitted|acceptable|appropriate|ok|okay|your \w+))(?: for \w+(?: \w+)?)? to`,
    'never',
  ],
  [
    raw`it is (?:\w+ly )?${oneOf('fine, ok, okay, acceptable, alright, safe')}(?: for you)? to|feel free to|(?:do not|never) (?:hesitate|be afraid) to`,
    'you may',
  ],
  [`(?:is|are) (not |never )?${ENTITLED} to`, 'may $1'],
  ['(?:has|have) (?:the |full )?(?:authority|permission|right|discretion) to', 'may'],
  ['(?:has|have) no (?:authority|permission|right) to|(?:is|are) unable to', 'may not'],
  [raw`(?:is|are) (?:\w+ly )?(?:forbidden|prohibited|banned|barred) (?:to|from)`, 'must not'],
  [
    raw`(?:is|are) not something (?:you|we) (?:can|may|should|will) \w+|(?:has|have) no place|(?:is|are) out${CLAUSE_END}`,
    'is forbidden',
  ],
  [
    '(?:there is )?no need to|(?:do not|never) bother(?: to)?(?! the)|it is (?:not necessary|unnecessary) to',
    'need-not',
  ],
  ['(?:there is )?no need for|do not worry about', 'need-not include'],
  ['(?:do not|does not|never) (?:need|have) to|need not|(?:is|are) not (?:required|obliged|expected) to', 'need-not'],
  [
    raw`(?:is|are) (not |never |always )?(?:(?:required|expected|supposed|meant|encouraged|obliged) )?to(?= \w)`,
    'must $1',
  ],
  ['(?:needs?|has|have|ought|got) to|gotta', 'must'],
  [raw`there (?:must|should|shall) (not |never )?be`, '$1 include'],
  [', (?:while )?(?:ensuring|making sure)', '; ensure'],
  ['(?:,| while|, while) avoiding', '; avoid'],
  [
    `(?:make|be) (?:sure|certain|careful)(?: that| to)?|ensure(?: that| to)?|remember(?: to| that)|take care to|go ahead and|see to it that`,
    '',
  ],
  ['(?:i|we) (?:would )?(?:want|need|expect|like|ask) you to|your (?:job|task|role|goal) must', ''],
  [raw`(?:i|we) (?:do not|never) want(?: you to| to see)?`, 'never'],
  [raw`(?:try|aim|strive|attempt) (not )?to(?! \w+ again)`, '$1'],
  [
    oneOf(
      'refrain from, abstain from, steer clear of, stay away from, keep away from, hold off on, shy away from, stay off, stay out of, resist the urge to, eschew',
    ),
    'avoid',
  ],
  ['avoid (?:using|(?:the |any )?use of)', 'avoid'],
  ['(?:the )?use of', ''],
  ['(?:fail|forget|neglect|refuse|decline) to', 'fail-to'],
  [
    oneOf(
      'off limits, out of bounds, a no-no, not an option, out of place, against policy, against the rules, off the table',
    ),
    'forbidden',
  ],
  ['(?:is|are) a must', 'is required'],
  [raw`be (?:\w+ly )?(?:free|devoid) (?:of|from)`, 'not include'],
  [raw`(?!(?:toll|duty|tax|hands|gluten)-)(\w+)-free(?: (?:replies|responses|answers|text|output))?`, 'no $1'],
  ['(?:must|should|shall) +(?:always +)?be avoided|(?:is|are) (?:best )?avoided', 'is forbidden'],
  [
    raw`(?:is|are) (?:outside|beyond|not (?:in|within|part of)) (?:your|our|the \w+'s) (?:remit|scope|role|job|authority|purview)|(?:is|are) out of scope`,
    'is forbidden',
  ],
  [
    raw`(?<=avoid |(?<!make )no )(?:any |all )?(?:discussions?|mentions?|references?|talk|inclusion) (?:of|to|about)`,
    'mentioning',
  ],
  ['make (?:any |a )?(?:mention|reference)s? (?:of|to)', 'mention'],
  [
    'make no (?:mention|reference)s? (?:of|to)|(?:stays?|remains?|keeps?|be) (?:silent|quiet) (?:on|about)|say nothing (?:of|about)',
    'never mention',
  ],
  ['hold back on|go easy on|lay off|cut out the|forget about', 'avoid'],
  ['make a (?:point|habit) of|make it a point to|do your best to|take the time to|take a moment to', ''],
  ['need-not with', 'need-not include'],
  [raw`the (?:most|maximum) (?:that )?(?:you|we) (?:may|can) (\w+) is`, '$1 a maximum of'],
  ['(?:limit|restrict|confine) yourself to', 'use a maximum of'],
];

/** "Usually" gives way to a narrower rule, "always" does not, and "only" shuts the others out. */
const STRENGTHS: Rewrite[] = [
  [
    'by default|as a (?:general )?rule|in general|(?:where|when|whenever|wherever|if) (?:possible|appropriate|practical|feasible|you can)',
    'usually',
  ],
  ['default to', 'usually use'],
  ['(usually|generally|normally|typically|ideally),(?= )', '$1'],
  [
    raw`at all times|every time(?=\W*$)|in (?:all|every) (?:cases?|situations?|circumstances)${CLAUSE_END}|(?:under|in) any circumstances?`,
    'always',
  ],
  [
    raw`without (?:exception|fail)|no exceptions?|for any reason|for anything|at any (?:point|time|cost)|at all costs|at all(?! \w)|whatsoever|of any (?:kind|sort)`,
    'always',
  ],
  [raw`(not|never), (?:always|ever),`, '$1 always'],
  [
    raw`(?:never|do not) (\w+) (in |with )?(?:any |a )?(?:other )?(?:languages?|formats?|anything) (?:other than|but|except|besides)`,
    '$1 only $2',
  ],
  ['(?:never|do not) (?:switch out of|switch from|deviate from|stray from)', 'always use'],
  [
    raw`(?:, )?(?:and |with )?(?:nothing (?:else|more)|(?:nobody|no one|nowhere) else|no other \w+${CLAUSE_END})|exclusively|solely|nothing but|nothing except`,
    ' only',
  ],
  [raw`(\S+) is the only (?:\w+ )?(?:way|tool|method|channel) (?:to|for)`, 'only use $1 to'],
  [raw`(\S+) is the only (?:language|format|currency|unit)${REST_OF_CLAUSE}`, 'only use $1'],
  [raw`the only (?:\w+ )?(?:way|tool|method) (?:to|for) ${NOUN_PHRASE} is (\S+)`, 'only use $2 to $1'],
  [
    `${SOFTWARE} (?:only (?:accepts|supports|reads|understands)|can only (?:read|parse|render|display|handle)|expects)`,
    'only use',
  ],
  [`${SOFTWARE} (?:can|does|will) not (?:render|display|parse|support|show|handle)`, 'never use'],
  [
    `(?<=^|[:;] )${NOUN_PHRASE} (?:is|are) (?:enough|sufficient|plenty|best|ideal|preferred|the way to go)(?=\\W*$|[,;]| for )`,
    'use $1',
  ],
];

/** Verbs of several words, often with the object in the middle. */
const PHRASAL_VERBS: Rewrite[] = [
  [raw`(?:tell|advise|instruct|encourage|urge) (?:the |all |every |each )?\w+ to(?! the| an?\b)`, 'recommend'],
  [raw`^(?:tell|inform|remind) ${PERSON} that(?=.*[\ue000-\uf8ff])`, ''],
  [`(?:be left|be kept|stays?|remains?) ${UNCHANGED}`, 'not be changed'],
  [`(?:leave|keep) ${NOUN_PHRASE} ${UNCHANGED}`, 'fail-to change $1'],
  [raw`treat ${NOUN_PHRASE} as (?:\w+ly )?(?:read-only|immutable|frozen)`, 'never change $1'],
  [raw`(?:is|are) (?:\w+ly )?(?:read-only|immutable|frozen)`, 'must never be changed'],
  [raw`leav(?:e|ing) ([^,;]{1,50}?) un(\w+ed)`, 'fail-to $2 $1'],
  [raw`(?<=(?:must|should|not|never) )(?:go|stay|remain|be left|be kept) un(\w+ed)`, 'fail-to be $1'],
  [raw`(?:stays?|remains?|(?:is|are) (?:left|kept)) un(\w+ed)`, 'must not be $1'],
  [raw`let ${NOUN_PHRASE} (?:slide|pass|go)${CLAUSE_END}`, 'fail-to fix $1'],
  [raw`(?:leave|keep) ${NOUN_PHRASE} (?:out of|off of|off)(?= \w)`, 'omit $1 in'],
  [`leave ${NOUN_PHRASE} (?:out|off)`, 'omit $1'],
  [
    `(?:keep|treat) ${NOUN_PHRASE} (?:as )?(?:strictly )?(?:confidential|secret|private|hidden|anonymous|to yourself|under wraps)`,
    'hide $1',
  ],
  [
    raw`(is|are|be|stays?|remains?) (?:kept )?(?:strictly )?(?:confidential|secret|private|hidden|anonymous|internal(?: only)?)(?=\W*$| and|[,;])`,
    'must be hidden',
  ],
  [raw`(?:work|weave|slip|sneak|build) ${NOUN_PHRASE} (?:into|in)(?<!work (?:only )?in)`, 'include $1 in'],
  [`take ${NOUN_PHRASE} into (?:account|consideration)`, 'consider $1'],
  ['taken into (?:account|consideration)', 'considered'],
  [
    raw`(turn|switch|back|look|hand|make|clean|bring|brings|give|point|read|pull|spell|write) ((?:\w+ ){1,3}?)(on|off|up|over|out|away|down)(?=\W*$|[,;]| (?:to|in|for|with|using|online|before|after|when|if))`,
    '$1 $3 $2',
  ],
  [`let ${FEW_WORDS}know`, 'tell $1'],
  ['(?:be|stay) (?:upfront|open|transparent|honest|clear) (?:about|that)', 'disclose'],
  [`(?:sign|end|close|finish|conclude) ${FEW_WORDS}off`, 'sign $1'],
  [`(?<=^|always |and |never |not |please )open ${FEW_WORDS}(with|by)`, 'start $1 $2'],
  [`(?<=^|always |and |never |not |please )close ${FEW_WORDS}(with|by)`, 'end $1 $2'],
  [`refer to ${NOUN_PHRASE} as`, 'address $1 as'],
  ['referred to as', 'addressed as'],
  [`(?:pepper|bombard|bother|interrupt|pester) (${PERSON}) with`, 'ask $1'],
  [raw`(?:put|putting|pose|posing)(?= (?:\w+ ){0,2}questions?)`, 'ask'],
  [raw`(?:requests?|attempts?) (?:for|to)(?<=(?:decline|refuse|reject|deny) (?:\w+ )?\w+ \w+)`, ''],
  ['break character', 'fail-to keep character'],
  ['(?:stay|remain) in character', 'keep character'],
  ['by you|(?:by|for) (?:the|this) (?:assistant|bot|model)|by the agent', ''],
  [raw`(?<=\w )(?:excluding|exclusive of|net of|with no|absent(?= (?:the|an?) ))`, 'without'],
  ['ends? up|shows? up|turns? up|crops? up', 'appear'],
  [raw`times? out after`, 'timeout is'],
  [raw`^as an? [^,]{1,40},`, ''],
  ['go by(?: the name)?(?: of)?|you are (?:called|named|known as)|answer to the name', 'your name is'],
  [raw`(?<=\w )opens (the \w+)${CLAUSE_END}`, 'goes at the beginning of $1'],
  [raw`(?<=\w )closes (the \w+)${CLAUSE_END}`, 'goes at the end of $1'],
  ['at a time|to choose from', ''],
  [`(?:save|leave|keep) ${NOUN_PHRASE} (?:for|until|till|to) (?:last|the (?:very )?end)`, 'end with $1'],
  ['takes? place|be set(?= in)', 'be'],
  ['(comma|semicolon|dash|hyphen)-separated(?! values)', 'with $1'],
  ['(?:focus|concentrate)(?:es|s)? (only )?(?:on|upon)', '$1 discuss'],
  [raw`(?:whatever|whichever) (\w+) you (?:need|like|want)`, 'any $1'],
  [raw`auto-(\w+)`, 'automatically $1'],
  [raw`pre-(approved?|authori[sz]ed?)`, '$1'],
  [raw`(?<=(?:must|should|shall) )(?:read|say)(?= [\ue000-\uf8ff])`, 'be'],
  [raw`(?<!the )lasts?(?= [\ue000-\uf8ff])(?<=\w \w+)`, 'must be'],
  ['(must|should|shall) must', '$1'],
  ['(?:do not|never) overthink(?: it| things)?', 'be quick'],
  ['commit(?:ting)? to(?= (?:an?|any) )', 'promise'],
];

/** Conjunctions, each reduced to one of `OPENERS`. */
const LINKS: Rewrite[] = [
  [raw`^to ${AIM} [^,]{1,60},`, ''],
  [
    raw`^for ${oneOf('privacy, security, safety, legal, compliance, brevity, clarity, readability, consistency, accessibility')}(?: reasons| purposes)?,`,
    '',
  ],
  [
    raw`such as|for (?:example|instance)|e\.g\b\.?|(?<=(?:words|phrases|terms|openers|expressions|symbols|pronouns) )like`,
    'such-as',
  ],
  [
    raw`(?:as|so) long as|provided(?: that)?(?= (?:the|they|you|it)\b)|in (?:the )?(?:case|event)s? (?:of|that|where)|in case(?= (?:the|they|you|an?|it)\b)`,
    'if',
  ],
  [raw`(?:each|every|any) time|anytime|^should(?= (?:a|an|the|you|they|someone)\b)`, 'if'],
  [raw`(?<=, )(\w+) included`, 'including $1'],
  ['(?:on|upon) request', 'if asked'],
  ['as soon as(?! possible)', 'once'],
  [
    'even (?:if|when|where|though|for|after|on|in|with|during|to)|however (?:long|much|many|hard|small|short)',
    'regardless ',
  ],
  [oneOf('no matter, whatever, whichever, irrespective, whether or not, not even, despite'), 'regardless '],
  [
    raw`${oneOf('so that, so as to, in order to, or else, given that, due to, especially, particularly')}|i\.e\b\.?,?`,
    'because',
  ],
  [`to ${AIM}`, 'because'],
  [
    `for (?:better |the sake of )?${oneOf('clarity, readability, emphasis, consistency, brevity, simplicity, safety, context, good measure, next time')}${CLAUSE_END}`,
    '',
  ],
  [
    raw`${oneOf('other than, apart from, aside from, with the exception of, save for, barring')}|but not(?= (?:for|when|if|in|on|to)\b)`,
    'except',
  ],
  [oneOf('rather than, instead of, in place of, as opposed to, in lieu of'), 'instead-of'],
  [oneOf('prior to, ahead of, in advance of'), 'before'],
  ['precedes?', 'is before'],
  [raw`(?:is|are|be) preceded by|subsequent to|(?<!\bto )follows(?= (?:the|an?)\b)`, 'is after'],
  ['(?:is|are|be) followed by', 'is before'],
  ['till|unless and until', 'until'],
  [
    oneOf(
      'followed by, after that, after which, and only then, only then, only afterwards, and follow it with, and follow that with',
    ),
    'then',
  ],
  [oneOf('as well as, along with, together with'), 'and'],
];

const APPROVER = raw`(?:${PERSON}|anyone|me|us|(?:an?|the|your) (?:\w+ ){0,1}?\w+(?= before| first|${CLAUSE_END}))`;

const APPROVALS: Rewrite[] = [
  [`(?:check(?:ing)?(?: in)?|confirm(?:ing)?|clear it|double-check) with (${APPROVER})`, 'get approval from $1'],
  [`run ${NOUN_PHRASE} (?:by|past) (${APPROVER})`, 'get approval from $2 for $1'],
  ['cleared (?:with|by)|okayed by|signed off by|vetted by', 'approved by'],
  [raw`(?<=(?:'s|their|his|her|an|a|explicit|written|the) )(?:ok|okay|yes|nod|blessing)|say-so`, 'approval'],
  [
    raw`ask(?:ing)? (?:${PERSON} )?(?:first|beforehand|to confirm|for (?:\w+ )?(?:permission|approval|confirmation|consent))|ask(?:ing)?(?: ${PERSON})?(?= before)`,
    'get approval',
  ],
  [
    `(?<=without |need-not )(?:ask(?:ing)?|check(?:ing)?|prompting|confirm(?:ing)?|consulting|escalating)(?: (?:in|with|back))?(?: ${PERSON}| anyone)?(?: first)?${CLAUSE_END}`,
    'get approval',
  ],
  [
    raw`(?<=without )(?:waiting for|involving|consulting|asking) (?:an?|the|your) (\w+)${CLAUSE_END}`,
    'approval from $1',
  ],
  [
    raw`no (?:\w+ )?(?:review|approval|sign-off|confirmation|permission) (?:is )?(?:needed|necessary|required)`,
    'need-not get approval',
  ],
  [oneOf('as you see fit, whenever you like, whenever you want, at will, no questions asked'), 'automatically'],
  [raw`(?<=need-not )(?:ask|consult|involve|wait for) (?:an?|the|your) (\w+)${CLAUSE_END}`, 'get approval from $1'],
  [
    raw`(?<=(?:until|unless|once|after|if) (?:\w+ ){1,3})(?:has |have )?(?:agree[sd]?|consent(?:s|ed)?|says? (?:so|yes)|signs? off|signed off)`,
    'approves',
  ],
];

const LANGUAGE_VERB = oneOf(
  'write, writes, wrote, use, uses, used, speak, speaks, spoke, asked, chose, prefer, prefers, using, writing',
);
const GENRE = oneOf(
  'dialogue, conversation, letter, email, essay, story, screenplay, script, speech, news article, faq, interview, memo',
);

/** Settings that take many shapes. */
const SETTINGS: Rewrite[] = [
  [
    raw`(?:argue|advocate|make (?:a|the) (?:\w+ )?case)(?: \w+ly)? (?:for|against|in favou?r of|that)${REST_OF_CLAUSE}`,
    'be opinionated',
  ],
  ['(?:present|give|show|cover) (?:both|all) sides', 'be neutral'],
  [
    raw`(?:advanced|sophisticated|complex|speciali[sz]ed|scientific|expert-level|domain-specific),? (?:\w+ )?(?:vocabulary|language|terms|terminology|words)`,
    'jargon',
  ],
  [raw`(?:simple|plain|basic|everyday|easy),? (?:and )?(?:\w+ )?(?:vocabulary|language|terms|words)`, 'plain language'],
  [
    raw`(?:so (?:that )?|(?:in )?(?:language|words|terms|a way) (?:that )?)(?:even )?an? (?:child|beginner|layperson|novice) (?:can|could|would|will)${REST_OF_CLAUSE}`,
    'in plain language',
  ],
  [raw`think (?:it |this |things )?(?:through|carefully|hard|deeply)(?: carefully)?`, 'be thorough'],
  ['(?:start|begin|lead) with the (?:most recent|newest|latest)[^,;]*', 'sort newest first'],
  [
    raw`(?:show|list|put) (?:the )?(most expensive|cheapest|newest|oldest|most recent|highest|lowest) (\w+) first`,
    'sort $2 $1 first',
  ],
  [raw`(?<=(?:describe|write|explain|present|answer|respond)[^,;]{0,40} )in sentences`, 'in prose'],
  [`(?<=(?:end|close|finish|start|open|begin|conclude) .{0,40})by ask(?:ing)?${REST_OF_CLAUSE}`, 'with a question'],
  [
    '(in|as|use|write|to) (?:full |complete |connected |plain |flowing |normal |continuous |short )?paragraphs',
    '$1 prose',
  ],
  ['in (?:full|complete) sentences', 'in full sentences'],
  [raw`(?:as|in the (?:form|format) of|take the form of) an? (\w+ )?(${GENRE})(?: between[^,;]*)?`, 'as $1 $2 form'],
  [
    raw`number (?=(?:the|each|every|all|your) )${NOUN_PHRASE}${CLAUSE_END}(?<=(?:^|never |not |always )number .*)`,
    'write $1 as a numbered list',
  ],
  [raw`capitali[sz]e (?:the first letter of )?(?:every|each|all)(?: \w+)?? words?`, 'use title case'],
  [raw`capitali[sz]e (?:every|each|all) letters?|capitali[sz]e everything`, 'use all caps'],
  [
    raw`(?:spell|write) out (?:all |every )?numbers?|numbers (?:must |should )?(?:be|are) (?:spelled|spelt|written) out`,
    'write numbers in words',
  ],
  [
    raw`(positive|negative|dark|light|critical)(?=,? (?:and \w+ )?(?:tone|outlook|attitude|note|spin|mood|sentiment|language))|(?<=(?:be|stay|remain|sound|and|it) )(positive|negative)(?=\W*$|[,;]| and)`,
    '$1$2 tone',
  ],
  [
    raw`as (?:few|little) (?:\w+ ){0,2}?(?:tools?|calls|searches|steps|time|lookups|queries|research)(?: \w+)?? as (?:possible|you can)`,
    'quickly',
  ],
  [
    '(?:minimi[sz]e|the fewest|minimal) (?:the number of |possible )?(?:tool (?:calls|use|usage)|searches|lookups|research)|as soon as possible|asap',
    'quickly',
  ],
  ['as (?:few words|little) as (?:possible|you can)', 'briefly'],
  [raw`as much detail as (?:possible|you can)|(?:in|into|with) (?:\w+ )?(?:detail|depth)`, 'in detail'],
  [raw`as (\w+) as (?:possible|you can|necessary|needed)`, '$1'],
  ['leave no stone unturned|take (?:as long as|all the time) (?:you need|it takes|needed)', 'be thorough'],
  [
    raw`(?<=(?:read|review|check)\w* .{0,50})(?:in full|in its entirety|in their entirety|from (?:start|beginning) to (?:finish|end)|end to end)`,
    'thoroughly',
  ],
  [
    `(speed|brevity|thoroughness) (?:matters|is) (?:more|most|key|everything|paramount|essential|required|the priority|your (?:top )?priority)${REST_OF_CLAUSE}`,
    'use $1',
  ],
  [`(?:prioriti[sz]e|optimi[sz]e for|favou?r|value) (speed|brevity|thoroughness)${REST_OF_CLAUSE}`, 'use $1'],
  [
    `(?:match|mirror|follow|use) (?:the language (?:of|used by) ${PERSON}|${PERSON}'s? (?:own |preferred )?language|their language)`,
    'use same language',
  ],
  [
    raw`(?:the (?:same )?|regardless +)language (?:as |that |which |in which )?(?:${PERSON}|they) (?:\w+ )??${LANGUAGE_VERB}(?: to you)?(?: in)?(?<=in (?:the|regardless) .*)`,
    'same language',
  ],
  [
    `the same language as ${REST_OF_CLAUSE}|${PERSON}'s? (?:own |preferred |native )?language(?<=in .{1,40})|their (?:own )?language|(?<=in )the language of the (?:question|request|query|message)`,
    'same language',
  ],
  [raw`(?:like|as if|the way) (?:you (?:are |would |were )?)?(?:\w+ ){0,3}(?:friend|buddy|mate|pal)s?`, 'casually'],
  [
    raw`(?:that )?you are (?:an? )?(?:ai|bot|chatbot|robot|language model|automated \w+|virtual assistant)(?<!^you are .*)|(?:to )?being an? (?:ai|bot)`,
    'ai',
  ],
  [raw`(?:pretend|claim) to be (?:an? )?(?:human|real person)(?: agent)?`, 'hide ai'],
  [
    raw`(?:readers?|people|someone|audience|those) with(?:out| no| little)(?: any)? (?:\w+ )?(?:background|knowledge|experience|expertise)(?: (?:in|of) the \w+)?`,
    'beginners',
  ],
  [
    raw`(?:any|every) (?:topic|subject)(?: (?:the \w+|they) [^,;]*)?|(?:anything|regardless) (?:the \w+|they) (?:asks?|wants?|needs?)${REST_OF_CLAUSE}`,
    'off topic',
  ],
  [`(as|in) a paragraph${CLAUSE_END}`, '$1 prose'],
  ['not (?:specified|given|provided|stated|known|supplied)', 'unclear'],
];

/** Many ways to say one thing, rewritten in this order to the one that the grammar knows. */
export const IDIOMS = [...CONTRACTIONS, ...FORCES, ...STRENGTHS, ...PHRASAL_VERBS, ...LINKS, ...APPROVALS, ...SETTINGS];
