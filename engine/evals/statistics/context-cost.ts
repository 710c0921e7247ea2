import type { ContextCost } from '#shared/evals/measurements.ts';
import type { ContextFacts } from '../checks/facts.ts';
import { mean } from './intervals.ts';
import { caseScore, isScored } from './paired.ts';
import type { ScoredTrial } from './suites.ts';

const BANDS = 6;

/** A quarter of the window; or, however large the window, thousands of tokens that outweigh all the rest. */
function crowds({ largest, window, tokens }: ContextFacts): boolean {
  if (!largest) return false;
  return largest.tokens >= (window ?? Infinity) / 4 || (largest.tokens >= 4000 && largest.tokens >= tokens / 2);
}

export function measureContext(trials: readonly ScoredTrial[], bundles: readonly string[]): ContextCost {
  const measured = trials.flatMap(({ outcome, facts: { context } }) =>
    context && isScored(outcome) ? [{ outcome, context }] : [],
  );
  measured.sort((a, b) => a.context.tokens - b.context.tokens);
  const window = measured[0]?.context.window ?? null;
  const tokensAt = (bundle: string, place: 0 | 1 | 2) =>
    Math.round(mean(measured.map(({ context }) => context.bundles[bundle]?.[place] ?? 0)) ?? 0);

  const crowding = measured
    .flatMap(({ context }) => (crowds(context) && context.largest ? [context.largest] : []))
    .sort((a, b) => a.tokens - b.tokens);

  const least = measured[0]?.context.tokens ?? 0;
  const most = measured.at(-1)?.context.tokens ?? 0;
  const width = Math.max(100, Math.ceil((most - least + 1) / BANDS));
  const bands = Map.groupBy(measured, ({ context }) => Math.floor((context.tokens - least) / width));

  return {
    window,
    bundles: (measured.length > 0 ? bundles : []).map((bundle) => ({
      bundle,
      instructions: tokensAt(bundle, 0),
      schemas: tokensAt(bundle, 1),
      results: tokensAt(bundle, 2),
    })),
    crowding: [...new Map(crowding.map((result) => [result.tool, result])).values()].map((result) => ({
      ...result,
      share: window && result.tokens / window,
    })),
    bySize: [...bands.values()].map((band) => ({
      from: band[0]?.context.tokens ?? 0,
      to: band.at(-1)?.context.tokens ?? 0,
      trials: band.length,
      score: caseScore(band.map(({ outcome }) => outcome)) ?? 0,
    })),
  };
}
