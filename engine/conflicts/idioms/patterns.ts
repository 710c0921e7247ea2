import { anyOf, formsOf } from '../vocabulary/lexicon.ts';

/** A pattern, matched on whole words and ignoring case, and what the grammar reads in its place. */
export type Rewrite = [pattern: string, replacement: string];

export const raw = String.raw;
export const oneOf = (list: string) => `(?:${anyOf(formsOf(list))})`;
export const NOUN_PHRASE = '([^,;]{1,60}?)';
export const FEW_WORDS = raw`((?:\S+ ){1,4}?)`;
export const CLAUSE_END = raw`(?=\W*$|[,;])`;
export const REST_OF_CLAUSE = '[^,;]*';
const ARTICLE = '(?:the |an? |your |their )?';
export const PERSON = `${ARTICLE}${oneOf(`user, customer, client, caller, patient, guest, student, person, them, people, reader, visitor,
  passenger, traveller, traveler, member, developer, learner, policyholder, tenant, applicant, player, subscriber, resident, patron, renter,
  donor, shopper, buyer, candidate, employee`)}s?`;
