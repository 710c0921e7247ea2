import { useQuery } from '@tanstack/react-query';
import type { Blame } from '#shared/evals/blame.ts';
import type { EvalRun } from '#shared/evals/run.ts';
import { rpc } from '../../client/api.ts';

/** The search for this cell's cause on the run's own model. Null if there is none. */
export function useBlame(run: EvalRun, bundle: string | undefined, suite: string): Blame | null | undefined {
  const { data } = useQuery(rpc.evals.blames.queryOptions({ input: { agent: run.agent } }));
  return (
    data &&
    (data.find((blame) => blame.bundle === bundle && blame.suite === suite && blame.model === run.model) ?? null)
  );
}
