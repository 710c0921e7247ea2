import { choiceOf, excludeEachOther, lineageOf } from '../../vocabulary/lexicon.ts';
import type { Stance } from '../stances.ts';
import { type Opposition, said } from './opposition.ts';

export function settings(a: Stance, b: Stance): Opposition[] {
  return a.settings.flatMap((one) =>
    b.settings.flatMap((other): Opposition[] => {
      const [value, rival] = [one.word.concept, other.word.concept];
      const isBanned = one.wish === 'unwanted' && lineageOf(rival).includes(value);
      const choice = choiceOf(value);
      if (
        !choice ||
        other.wish !== 'wanted' ||
        !(isBanned || (one.wish === 'wanted' && excludeEachOther(value, rival)))
      )
        return [];
      const wants = ({ context }: Stance, concept: string) =>
        context.some(({ word, wish }) => word.concept === concept && wish !== 'unwanted');
      return [
        {
          family: 'setting',
          kind: choice.kind,
          message: () =>
            isBanned
              ? `One sentence calls for ${said([other])}, and the other rules ${said([one])} out.`
              : `They disagree on the ${choice.name}: ${said([one])} against ${said([other])}.`,
          cues: [one, other],
          signs: {
            [`of ${choice.kind}`]: true,
            banned: isBanned,
            'also accepted': wants(a, rival) || (!isBanned && wants(b, value)),
          },
        },
      ];
    }),
  );
}
