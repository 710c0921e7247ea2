import { CLAUSE_END, NOUN_PHRASE, oneOf, raw, REST_OF_CLAUSE, type Rewrite } from './patterns.ts';

const NOT_EVER = oneOf(
  'under no circumstance, under no circumstances, on no account, at no point, at no time, in no case, in no event',
);
const SOFTWARE = `(?:the|our|this) (?:\\w+ ){0,2}?${oneOf('parser, system, widget, app, client, interface, terminal, display, screen, platform, channel, frontend, ui, device, pipeline')}(?: \\w+)??`;
const ENTITLED = oneOf(
  'allowed, permitted, free, welcome, authorised, authorized, empowered, able, cleared, licensed, entitled',
);

export const CONTRACTIONS: Rewrite[] = [
  [`can'?t|cannot`, 'can not'],
  [`won't`, 'will not'],
  [`(do|does|did|is|are|was|were|has|have|should|must|need|would|could)n'?t`, '$1 not'],
  [`(you|we|they)'re`, '$1 are'],
  [`(it|that|there|what)'s`, '$1 is'],
  [`(you|we|they|i)'(?:ve|ll|d)`, '$1'],
  ['and/or', 'or'],
  ['pls|plz|kindly', 'please'],
  ['(?:has|have) been(?= (?:retired|deprecated|disabled|banned))', 'is'],
  ['^(?:yeah|yep|ok|okay|hey|oh|look,|well,|right,),?', ''],
];

/** Every way to demand, allow or ban becomes a plain modal, "never" or "need-not". */
export const FORCES: Rewrite[] = [
  [raw`^(?:\w+ ){1,3}(?:has asked|asks|requires|insists|requests|demands) that (?:we|you)`, 'you must'],
  [raw`(?:spend|waste) (?:zero|no) time(?: on)?`, 'never'],
  [raw`${NOT_EVER},? (?:is|are) (?!you|we)(.+?) to be`, '$1 must never be'],
  [raw`it is (?:your|the \w+'s) (?:job|duty|responsibility|task|role) to`, ''],
  [raw`(?:is|are) (?:non-?|not )(refund|return|transfer|exchang|renew|cancell|edit)e?able`, 'must never be $1ed'],
  [raw`(?:is|are) (refund|return|transfer|exchang|renew|cancell|edit)e?able`, 'may be $1ed'],
  [raw`${NOT_EVER},? (?:should|shall|may|must|can) (?!you|we|the (?:agent|assistant))(.+?) be`, '$1 must never be'],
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
    raw`(?:is|are) not something (?:you|we) (?:can|may|should|will) \w+|(?:has|have) no place|(?<!^(?:if|when)[^,]*)(?:is|are) out${CLAUSE_END}`,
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
  ['(?:, |while |, while )avoiding', '; avoid'],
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
  ['^(?:nobody|no one)(?! but| except| else)(?: (?:may|must|should|can|shall))?', 'never'],
  ['we do not do', 'never use'],
  [raw`^(?:please )?(?:stop|quit|cease)(?= \w+ing )`, 'avoid'],
  ['(?<=(?:not|never|without) )(?:stop|pause|stopping|pausing) to', ''],
  [
    raw`^(?:\w+ ){1,2}(?:has |have )?(?:barred|banned|forbidden|prohibited|forbids|prohibits|bans)(?= (?:the|any|all) )`,
    'never use',
  ],
  [raw`none (?:can|may|should|must)`, 'never'],
  ['(?<=not |never )spend (?:any |much |long |extra )?time(?: on)?', ''],
  ['tends? to|will (?:often|sometimes|usually)', 'might'],
  ['and free (?:of|from)', 'without'],
  ['will be(?= (?:supplied|sent|given|provided|passed) to you)', 'might be'],
];

/** "Usually" gives way to a narrower rule, "always" does not, and "only" shuts the others out. */
export const STRENGTHS: Rewrite[] = [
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
  [raw`(?:never|not) (\w+) ((?:\w+ ){1,3})in any language (?:other than|but|except|besides)`, '$1 $2only in'],
  [raw`no ((?:\w+ ){1,3})in any language (?:other than|but|except|besides)`, '$1only in'],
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
  [raw`(?<=(?:is|are|be) )(?!read)(\w+)-only${CLAUSE_END}`, 'only in $1'],
];
