const words = (list: string) => new Set(list.split(/\s+/));

/** Each list has only words that the other's languages lack. */
const ENGLISH = words(`the is are it of and to that this for with what how you your not be from has have which
  about never always were at or`);
/** German, French, Spanish, Italian, Portuguese and Dutch. */
const CONTINENTAL = words(`der das den dem ist sind und nicht nie immer ein eine einen für von auf wie nach bei oder sie
  beträgt le les est sont une des du pas pour vous avec dans jamais toujours el los las es una por para que nunca siempre
  del il è sono di che gli della não são uma um os é het een niet zijn voor`);

/** “Los Angeles”, “Chicago, IL” and “est. 40” are English. */
const NAMES_AND_ABBREVIATIONS = /(?<!\p{L})(?:\p{Lu}\p{L}*(?= \p{Lu})|\p{Lu}{2,}|[Ee]st\.)/gu;

function countIn(text: string, list: Set<string>): number {
  return (text.toLowerCase().match(/\p{L}+/gu) ?? []).filter((word) => list.has(word)).length;
}

/** Told from the commonest words. Undefined where they are too few, or the language is another. */
export function languageGroup(text: string, least = 1): 'english' | 'continental' | undefined {
  const lead = countIn(text, ENGLISH) - countIn(text.replace(NAMES_AND_ABBREVIATIONS, ''), CONTINENTAL);
  if (Math.abs(lead) < least) return undefined;
  return lead > 0 ? 'english' : 'continental';
}
