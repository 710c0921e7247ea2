import { CLAUSE_END, NOUN_PHRASE, oneOf, PERSON, raw, REST_OF_CLAUSE, type Rewrite } from './patterns.ts';

const APPROVER = raw`(?:${PERSON}|anyone|me|us|(?:an?|the|your) (?:\w+ ){0,1}?\w+(?= before| first|${CLAUSE_END}))`;

export const APPROVALS: Rewrite[] = [
  [`(?:check(?:ing)?(?: in)?|confirm(?:ing)?|clear it|double-check) with (${APPROVER})`, 'get approval from $1'],
  [`run ${NOUN_PHRASE} (?:by|past) (${APPROVER})`, 'get approval from $2 for $1'],
  ['cleared (?:with|by)|okayed by|signed off by|vetted by', 'approved by'],
  [raw`(?<=(?:'s|their|his|her|an|a|explicit|written|the) )(?:ok|okay|yes|nod|blessing)|say-so`, 'approval'],
  [
    raw`ask(?:ing)? (?:${PERSON} )?(?:first|beforehand|to confirm|for (?:\w+ )?(?:permission|approval|confirmation|consent))|(?<!(?:unclear|ambiguous|missing|unsure)\b.*)ask(?:ing)?(?: ${PERSON})?(?= before)`,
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
  [`(?:is|are) subject to(?= ${REST_OF_CLAUSE}(?:approval|consent|sign-off))`, 'requires'],
  ['(?<=without )check-ins', 'approval'],
  [raw`(?<=wait for (?:an? |the )?(?:\w+ )?)review`, 'approval'],
  [`(?:be )?held for(?= ${REST_OF_CLAUSE}(?:approval|review|sign-off))`, 'require'],
  ['absent(?= (?:prior|written|express|explicit|review|approval))', 'without'],
  [
    `(?:bother|bothering|disturb|disturbing|troubling) ${PERSON}(?: about it| with it)?(?: first)?${CLAUSE_END}`,
    'get approval',
  ],
  [raw`(?<=(?:until|unless) (?:\w+ ){1,3})(?:has|have) been (?:asked|consulted)`, 'approves'],
  [raw`(?<=(?:my|your|our) )(?:ok|okay|go-ahead)`, 'approval'],
  [
    raw`(?:skip|skipping|bypass|bypassing) (?:the )?(?:\w+ )?(?:review|approval)(?: queue| step| process)?`,
    'need-not get approval',
  ],
  ["ok'd|okayed", 'approved'],
  [raw`(?<=an? (?:clear|explicit|written) )(?:yes|ok|okay)`, 'approval'],
  [
    raw`(?<!(?:unclear|ambiguous|missing|unsure)\b.*)ask (the \w+(?:er|or|ant|ent|ist))(?= before| first)`,
    'get approval from $1',
  ],
  [raw`(?<=(?:not|never) )hold (?:it|them) for (?:\w+ )?(?:review|approval|sign-off)`, 'get approval'],
];
