import { splitSentences } from '#runtime/formats/sentences.ts';
import type { Finding, FindingPlace } from '#shared/conflicts/finding.ts';
import { findingOf, unwrapped } from '../findings.ts';
import type { Prompt } from '../prompts.ts';

/** A sentence as the model is shown it. */
export interface Statement {
  owner: string;
  /** The headings and lead-ins above it, or the tool that it describes. */
  under?: string;
  text: string;
}

/** A conflict that the model found and then confirmed. */
export interface Opinion {
  kind: string;
  reason: string;
  request: string;
  sides: Statement[];
}

export function statementsOf({ texts }: Prompt): { statement: Statement; place: () => FindingPlace }[] {
  return texts.flatMap((source) =>
    splitSentences(source.text)
      .filter(({ kind }) => kind !== 'code' && kind !== 'heading')
      .map((sentence) => {
        const under = source.tool ? `tool ${source.tool}` : [...sentence.headings, ...sentence.leadIns].join(' > ');
        return {
          statement: { owner: source.origin, ...(under && { under }), text: unwrapped(sentence.text) },
          place: () => source.placeOf(sentence),
        };
      }),
  );
}

/** An opinion holds for as long as both of its sentences stand unchanged in one prompt. */
export function placeOpinions(opinions: Opinion[], prompts: Prompt[]): Finding[] {
  const keyOf = ({ owner, text }: Statement) => `${owner} ${text}`;
  return (opinions.length > 0 ? prompts : []).flatMap((prompt) => {
    const placeByKey = new Map(statementsOf(prompt).map(({ statement, place }) => [keyOf(statement), place]));
    return opinions.flatMap(({ kind, reason, request, sides }) => {
      const places = sides.flatMap((side) => placeByKey.get(keyOf(side))?.() ?? []);
      if (places.length < sides.length) return [];
      return [
        { ...findingOf('conflict', kind, `In the model’s opinion: ${reason}`, places, 'model'), example: request },
      ];
    });
  });
}
