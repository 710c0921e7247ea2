import { CLAUSE_END, oneOf, raw, type Rewrite } from './patterns.ts';

/** Verbs that give the reason for a rule, not the occasion: "to avoid confusion". */
const AIM =
  oneOf(`avoid, ensure, keep, prevent, save, help, reduce, make, protect, stay, maintain, show, build, improve, enhance,
  illustrate, emphasize, emphasise, engage, convey, boost, reflect, demonstrate, support, encourage, reassure, lighten, hook, sound`);
/** Conjunctions, each reduced to one of `OPENERS`. */
export const LINKS: Rewrite[] = [
  ['(?:though|although|but) never(?= (?:for|when|if|in|on|to|with)\\b)', 'except'],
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
  ['only (?:upon|with|on)(?= [^,;]*(?:approval|authori[sz]ation|consent|sign-off))', 'only after'],
  ['as soon as(?! possible)', 'once'],
  [
    'even (?:if|when|where|though|for|after|on|in|with|during|to)|however (?:long|much|many|hard|small|short)',
    'regardless ',
  ],
  ['(?<=in )(?:whatever|whichever)(?= language)', 'the'],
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
  [raw`for \w+ (?:purposes|reasons)${CLAUSE_END}`, ''],
  ['with the (?:sole|only|one|single) exception of', 'except'],
  ['the (?:moment|minute|instant)(?= (?:they|it|you|the|an?) )', 'once'],
  [raw`however \w+(?= (?:it|they|the)\b)`, 'regardless'],
  [
    raw`(?<=(?:recommend|suggest|use|consult|contact|cite|any|to|no) )outside(?= (?!of|the|business|office|working|normal|your|our)\w+s\b)`,
    'external',
  ],
  ['save(?= (?:where|when|if|that|as)\\b)', 'except'],
];
