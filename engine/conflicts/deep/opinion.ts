import { type Sentence, splitSentences } from '#runtime/formats/sentences.ts';
import type { Finding, FindingPlace } from '#shared/conflicts/finding.ts';
import { quote } from '#shared/conflicts/wording.ts';
import { findingOf, placesKey, unwrapped } from '../findings.ts';
import { KINDS } from '../kinds.ts';
import { oncePerObject } from '../once-per-object.ts';
import type { Prompt, PromptText } from '../prompts.ts';

/** A sentence as the model is shown it. */
export interface Statement {
  owner: string;
  /** The headings and lead-ins above it, or the tool that it describes. */
  under?: string;
  text: string;
}

/** What the user's model makes of two sentences. */
export interface Opinion {
  kind: string;
  reason: string;
  request: string;
  sides: Statement[];
  /** It was asked about the two, and sees no clash. */
  isCleared?: boolean;
}

export function asStatement(source: PromptText, sentence: Sentence): Statement {
  const under = source.tool ? `tool ${source.tool}` : [...sentence.headings, ...sentence.leadIns].join(' > ');
  return { owner: source.origin, ...(under && { under }), text: unwrapped(sentence.text) };
}

export function statementsOf({ texts }: Pick<Prompt, 'texts'>): { statement: Statement; place: () => FindingPlace }[] {
  return texts.flatMap((source) =>
    splitSentences(source.text)
      .filter(({ kind }) => kind !== 'code' && kind !== 'heading')
      .map((sentence) => ({ statement: asStatement(source, sentence), place: () => source.placeOf(sentence) })),
  );
}

const keyOf = ({ owner, text }: Statement) => `${owner} ${text}`;
const placesByKey = oncePerObject(
  (prompt: Prompt) => new Map(statementsOf(prompt).map(({ statement, place }) => [keyOf(statement), place])),
);

/**
 * The offline findings with the model's opinions added. It settles a warning either way, but never withdraws a conflict.
 * An opinion holds for as long as both of its sentences stand unchanged in one prompt.
 */
export function withOpinions(offline: Finding[], opinions: Opinion[], prompts: Prompt[]): Finding[] {
  const placed = prompts.flatMap((prompt) =>
    opinions.flatMap((opinion) => {
      const places = opinion.sides.flatMap((side) => placesByKey(prompt).get(keyOf(side))?.() ?? []);
      return places.length < opinion.sides.length ? [] : [{ ...opinion, places, key: placesKey({ places }) }];
    }),
  );
  const judged = new Set(placed.map(({ key }) => key));
  const isDoubt = ({ severity, kind }: Finding) => severity === 'warning' && KINDS.some((own) => own === kind);
  const certain = new Set(offline.filter(({ severity }) => severity === 'conflict').map(placesKey));
  const found = new Map(
    placed.filter(({ isCleared, key }) => !isCleared && !certain.has(key)).map((own) => [own.key, own]),
  );
  return [
    ...offline.filter((finding) => !(isDoubt(finding) && judged.has(placesKey(finding)))),
    ...Array.from(found.values(), ({ kind, reason, request, places }) => {
      const message = `${places.map(({ text }) => quote(text)).join(' and ')} clash, in the model’s opinion: ${reason}`;
      return { ...findingOf('conflict', kind, message, places, 'model'), example: request };
    }),
  ];
}
