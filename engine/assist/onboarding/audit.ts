import type { TrialResult } from '#runtime/run/trial.ts';
import type { Candidate } from '#shared/exchange/onboarding.ts';
import { citationsOf, sourcesOf } from '#shared/present/citations.ts';
import { eventsOf } from '#shared/runs/events.ts';
import type { Source } from '#shared/runs/result.ts';
import type { Case } from '#shared/workspace/suite.ts';

const CALL_CHARACTERS = 200;

type Use = Pick<Candidate, 'wasRetrieved' | 'wasCited' | 'calls'>;
type Picks = (source: Source) => boolean;

/** Reads off a trial what use it made of the source. */
export type Audit = (candidate: Candidate, trial: TrialResult) => Use;

export function auditTrace({ events, output }: TrialResult, must: { retrieve: Picks; cite: Picks }): Use {
  const sources = sourcesOf(events);
  return {
    wasRetrieved: sources.some(must.retrieve),
    wasCited: citationsOf(output, sources).some(({ source }) => source && must.cite(source)),
    calls: eventsOf(events, 'tool-call').map(
      (call) => `${call.tool} ${JSON.stringify(call.arguments).slice(0, CALL_CHARACTERS)}`,
    ),
  };
}

/** The audit as a case's checks. What a person passed in spite of it must pass in later runs too. */
export function checksFor(
  { answer, outcome, wasRetrieved, wasCited }: Candidate,
  { retrieves, cites }: { retrieves: string; cites: string },
): Case['expect'] {
  return outcome === 'passed' && !(wasRetrieved && wasCited) ? [{ answer }] : [{ retrieves }, { cites }, { answer }];
}
