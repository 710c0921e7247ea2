import { CLAUSE_END, NOUN_PHRASE, oneOf, PERSON, raw, REST_OF_CLAUSE, type Rewrite } from './patterns.ts';

const LANGUAGE_VERB = oneOf(
  'write, writes, wrote, use, uses, used, speak, speaks, spoke, asked, chose, prefer, prefers, using, writing',
);
const GENRE = oneOf(
  'dialogue, conversation, letter, email, essay, story, screenplay, script, speech, news article, faq, interview, memo',
);

/** Settings that take many shapes. */
export const SETTINGS: Rewrite[] = [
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
    raw`as (?:few|little) (?:\w+ ){0,2}?(?:tools?|calls|searches|steps|time|lookups|queries|research|reasoning|thought|effort)(?: \w+)?? as (?:possible|you can)`,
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
    raw`(?:the (?:same )?|regardless +)language (?:as |that |which |in which )?(?:${PERSON}|they|the \w+) (?:\w+ )??${LANGUAGE_VERB}(?: to you)?(?: in)?(?<=in (?:the|regardless) .*)`,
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
  [`keep (?:digging|searching|looking|researching|investigating) until${REST_OF_CLAUSE}`, 'be thorough'],
  [raw`(?<=(?:sound|be|appear) (?:\w+ly )?)(?:certain|sure of yourself)`, 'confident'],
  [raw`(?<=(?:if|when) [^,]{1,40})(?:does|do) not (?:give|specify|state|provide|mention|say)`, 'is unclear about'],
  [raw`(?<=(?:read|review|check|examine)\w* [^,;]{0,50})(?:carefully|closely)`, 'thoroughly'],
  ['think long(?: and \\w+)?', 'think thoroughly'],
  ['minimal (?:thought|reasoning|effort|deliberation)', 'quickly'],
  [
    raw`(?<=(?:if|when|where) )no ((?:\w+ ){1,3})(?:is|are) (?:given|specified|stated|provided|supplied)`,
    '$1is unclear',
  ],
  [raw`(?:from )?(?:lowest|cheapest|smallest) (?:\w+ )?to (?:highest|largest|priciest)`, 'in ascending order'],
  [
    raw`(?:from )?(?:highest|largest|priciest) (?:\w+ )?to (?:lowest|cheapest|smallest)|(?:with )?the (?:highest-priced|priciest|most expensive)(?: \w+)? first`,
    'in descending order',
  ],
  [raw`(?:in-depth|deep|extensive)(?= (?:research|investigation|review))`, 'thorough'],
  [raw`in both (english and \w+|\w+ and english)`, 'bilingually in both $1'],
  [
    raw`(?:start|begin|lead)s? with the (?:highest-priced|priciest|most expensive)${REST_OF_CLAUSE}`,
    'must be in descending order',
  ],
  [raw`(?:start|begin|lead)s? with the (?:lowest-priced|cheapest)${REST_OF_CLAUSE}`, 'must be in ascending order'],
  ['be apologetic|sound sorry', 'apologize'],
];
