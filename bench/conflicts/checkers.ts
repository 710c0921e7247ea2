import { Detection } from '#engine/conflicts/detector.ts';
import { statementsOf } from '#engine/conflicts/deep/opinion.ts';
import { planReadings, review } from '#engine/conflicts/deep/review.ts';
import type { Judge } from '#engine/conflicts/model/judge.ts';
import { readLines } from '#engine/conflicts/prompt-check.ts';
import type { PromptText } from '#engine/conflicts/prompts.ts';
import { placeLine, THRESHOLDS } from '#engine/conflicts/scope.ts';
import { askJson, UnusableReply } from '#runtime/models/ask-json.ts';
import type { ChosenModel } from '#runtime/models/model.ts';
import type { FindingPlace } from '#shared/conflicts/finding.ts';

/** Two sentences marked against each other. The `origin` of each is the index of its text. */
export interface Mark {
  places: FindingPlace[];
  /** False for a warning. */
  isConflict: boolean;
}

/** Checks some texts as the bundles of one agent. */
export type Checker = (texts: string[], isOnDemand: boolean) => Promise<Mark[]>;

export function asBundles(texts: string[], isOnDemand: boolean): PromptText[] {
  return texts.map((source, index) => ({
    origin: String(index),
    text: source,
    isOnDemand,
    placeOf: ({ start, end, text }) => ({ file: '', line: 0, column: 0, origin: String(index), start, end, text }),
  }));
}

export function offlineChecker(judge: Judge): Checker {
  return async (texts, isOnDemand) => {
    const detection = await Detection.start(readLines({ texts: asBundles(texts, isOnDemand) }), judge);
    await detection.advance();
    return detection
      .clashes(THRESHOLDS.warning)
      .map(({ sides, score }) => ({ places: sides.map(placeLine), isConflict: score >= THRESHOLDS.conflict }));
  };
}

/** The deep check. */
export function modelChecker(model: ChosenModel): Checker {
  return async (texts, isOnDemand) => {
    const statements = statementsOf({ texts: asBundles(texts, isOnDemand) });
    const places = new Map(statements.map(({ statement, place }) => [statement, place()]));
    const opinions = await review(planReadings([...places.keys()], model), {
      ask: (schema, question) => askJson(schema, model, question),
      async stage(_name, items, work) {
        for (const item of items) await work(item);
      },
    }).catch((error: unknown) => {
      // A reply that cannot be used finds nothing, and that is part of the model's score.
      if (!(error instanceof UnusableReply)) throw error;
      console.warn(error.message);
      return [];
    });
    return opinions.map(({ sides }) => ({ places: sides.flatMap((side) => places.get(side) ?? []), isConflict: true }));
  };
}
