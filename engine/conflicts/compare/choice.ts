import { type Setting, settingsOf } from '../claims/settings.ts';
import { canMeet, narrowing } from '../claims/situation.ts';
import { isWholeText, nested, quoted, share } from '../claims/terms.ts';
import { DATA_FORMATS, LAYOUT_PARTS } from '../vocabulary/choices.ts';
import { PRONOUNS } from '../vocabulary/english.ts';
import { ELSEWHERE, TEXT_PARTS } from '../vocabulary/kinds.ts';
import { excludeEachOther, lineageOf } from '../vocabulary/lexicon.ts';
import type { Comparer } from './comparer.ts';

/** These have tables, lists and headings of their own. */
const MARKUP_LANGUAGES = new Set(['html', 'latex', 'pdf', 'docx']);

/** A reply in Markdown or bullets can hold a part in another format. A reply in JSON, prose or plain text cannot. */
function formatGoverns(general: Setting, narrow: Setting): boolean {
  const [whole, part] = [general.word.concept, narrow.word.concept];
  const isTotal = general.situation.isUniversal || general.isExclusive;
  if (part === 'plaintext' && DATA_FORMATS.has(whole)) return false;
  if (LAYOUT_PARTS.has(whole) || whole === 'markdown' || DATA_FORMATS.has(part)) return isTotal;
  return true;
}

/** Whether a rule for everything the agent writes also governs this narrower subject. */
function governs(general: Setting, narrow: Setting): boolean {
  if (narrowing(general.situation, narrow.situation).length > 0) return false;
  const { kind } = narrow.choice;
  if (kind === 'ask-first') return false;
  if (kind === 'effort') return narrow.isPlain && narrow.situation.isUniversal && !general.namesReplies;
  if (isWholeText(narrow.subject) && !general.namesReplies) return true;
  const { isUniversal, mentioned } = general.situation;
  const isOfReply = mentioned.has('reply') || mentioned.has('answer');
  if (narrow.subject.some((term) => ELSEWHERE.has(term)) && (isOfReply || !isUniversal)) return false;
  if (general.force === 'never' || kind === 'value') return true;
  if (narrow.force === 'never') return false;
  if (kind === 'format') return formatGoverns(general, narrow);
  if (kind === 'length') return isUniversal && !isOfReply;
  const isConversation = general.namesReplies || mentioned.has('answer');
  return (
    !isConversation ||
    (general.isExclusive && narrow.situation.recipient.includes('user')) ||
    narrow.subject.some((term) => TEXT_PARTS.has(term))
  );
}

function sameSubject(a: Setting, b: Setting): boolean {
  // How a thing is stored says nothing about how it is shown.
  const isStored = ({ subject }: Setting) => subject.includes('store') || subject.includes('log');
  const isShown = ({ situation }: Setting) => situation.mentioned.has('say');
  if ((isStored(a) && isShown(b)) || (isShown(a) && isStored(b))) return false;
  // Effort is spent on a task, whatever each sentence says to read for it.
  if (a.choice.kind === 'effort' && nested(a.situation.terms, b.situation.terms)) return true;
  if (a.subject.length > 0 && b.subject.length > 0) return nested(a.subject, b.subject);
  if (a.subject.length === 0 && b.subject.length === 0) return true;
  const [general, narrow] = a.subject.length === 0 ? [a, b] : [b, a];
  return narrow.subject.some((term) => general.situation.terms.includes(term)) || governs(general, narrow);
}

/** A table and a list can stand side by side, unless both are wanted for the same thing. */
function leavesRoom(partial: Setting, other: Setting): boolean {
  if (LAYOUT_PARTS.has(partial.word.concept) && MARKUP_LANGUAGES.has(other.word.concept)) return true;
  const isForSameThing = share(partial.situation.terms, [...other.subject, ...other.situation.terms]);
  return partial.isPartial && LAYOUT_PARTS.has(other.word.concept) && !isForSameThing;
}

function accepts(wide: Setting, other: Setting): boolean {
  return wide.alternatives.includes(other.word.concept) && !(wide.needsAll && other.isExclusive);
}

function disagree(a: Setting, b: Setting): boolean {
  const [value, other] = [a.word.concept, b.word.concept];
  if (a.force === 'neednt') return b.force === 'must' && value === other && b.situation.isUniversal;
  // What is merely allowed can be left undone where the other rule applies.
  if (b.force === 'may' && narrowing(a.situation, b.situation).length > 0) return false;
  if (a.force === 'never') {
    const isBanned =
      lineageOf(other).includes(value) || (value === 'allcaps' && other === 'titlecase' && /capital/.test(a.word.text));
    return isBanned && (a.situation.exceptions.length === 0 || b.situation.isUniversal);
  }
  if (!excludeEachOther(value, other) || accepts(a, b) || accepts(b, a)) return false;
  // A text can say both "we" and "you".
  if (PRONOUNS.has(a.word.written.toLowerCase()) && PRONOUNS.has(b.word.written.toLowerCase())) return false;
  // "If they write in Spanish, answer in Spanish" is a case of mirroring.
  if ([value, other].includes('mirror') && [a, b].some(({ word, situation }) => situation.terms.includes(word.concept)))
    return false;
  return !leavesRoom(a, b) && !leavesRoom(b, a);
}

export const choice: Comparer<Setting> = {
  claimsOf: settingsOf,
  compare(a, b) {
    if (!disagree(a, b) || !sameSubject(a, b) || !canMeet(a.situation, b.situation)) return undefined;
    const [one, other] = [quoted([a.word]), quoted([b.word])];
    const message =
      a.force === 'must'
        ? `They disagree on the ${a.choice.name}: ${one} against ${other}.`
        : `One sentence ${b.force === 'may' ? 'allows' : 'calls for'} ${other}, and the other rules ${a.word.concept === b.word.concept ? 'it' : one} out.`;
    const wider = a.subject.length < b.subject.length ? a : b;
    const needsTwoAuthors =
      a.subject.length !== b.subject.length && !wider.situation.isUniversal && wider.force !== 'never';
    return { kind: a.choice.kind, message, needsTwoAuthors };
  },
};
