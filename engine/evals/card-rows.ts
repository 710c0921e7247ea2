import { isSuspectedHarm } from '#shared/evals/harms.ts';
import type { Measurements } from '#shared/evals/measurements.ts';
import type { CardRow } from '#shared/evals/run.ts';
import { AGENT_SUITE_ID, SYSTEM_ID } from '#shared/workspace/ids.ts';

/** The bundles in the config's order, then the system prompt if it was left out, then the agent's own suite. */
export function cardRows({ removals, suites, effects, groups, names }: Measurements, isDone: boolean): CardRow[] {
  const ids = [
    ...removals.filter((id) => id !== SYSTEM_ID),
    ...(effects.some(({ removed }) => removed === SYSTEM_ID) ? [SYSTEM_ID] : []),
    ...(suites.some(({ bundle }) => bundle === AGENT_SUITE_ID) ? [AGENT_SUITE_ID] : []),
  ];
  return ids.map((id) => {
    const cells = effects.filter(({ removed, suite }) => removed === id && suite !== id);
    const shared = groups.filter(({ removed }) => removed.includes(id)).map((group) => ({ ...group, removed: id }));
    const [worst = null] = [...cells, ...shared]
      .filter((cell) => cell.finding === 'harms' || isSuspectedHarm(cell))
      .sort(
        (a, b) => Number(b.finding === 'harms') - Number(a.finding === 'harms') || (a.effect ?? 0) - (b.effect ?? 0),
      );
    const detectable = Math.max(...cells.map((cell) => cell.detectable ?? Infinity));
    return {
      id,
      name: names[id] ?? id,
      suite: suites.find(({ bundle }) => bundle === id) ?? null,
      worst,
      examined: worst !== null || (isDone && cells.length > 0 && !cells.some(({ atRisk }) => atRisk)),
      detectable: Number.isFinite(detectable) ? detectable : null,
    };
  });
}
