import { StudioError } from '#shared/errors.ts';
import type { CompareRequest } from '#shared/evals/compare.ts';
import { sum } from '#shared/numbers.ts';
import { AGENT_SUITE_ID } from '#shared/workspace/ids.ts';
import type { Studio } from '../studio/studio.ts';
import { appliesTo, type Draft, namesOf, readDraft, suitesOf } from './draft.ts';
import { freezeSubject, type Prepared, prepareJob } from './run/launch.ts';
import type { FrozenSuite, Subject } from './store/job-types.ts';

/** The first config's own suite, and the suites of the bundles that all have, on the cases that fit all. */
function sharedSuites(first: Draft, others: Draft[]): FrozenSuite[] {
  return suitesOf(first)
    .filter(({ id }) => id === AGENT_SUITE_ID || others.every(({ suites }) => suites.has(id)))
    .map((suite) => ({
      ...suite,
      cases: suite.cases.filter((each) => others.every(({ config }) => appliesTo(config, suite.id, each))),
    }))
    .filter(({ cases }) => cases.length > 0);
}

export async function prepareComparison(studio: Studio, request: CompareRequest): Promise<Prepared<'compare'>> {
  const drafts: Draft[] = [];
  const subjects: Subject[] = [];
  for (const { agent, model, reasoning } of request.contenders) {
    const draft = await readDraft(studio, agent);
    drafts.push(draft);
    subjects.push(await freezeSubject(studio, draft.config, model, reasoning));
  }
  const [first, ...others] = drafts;
  const suites = first ? sharedSuites(first, others) : [];
  if (!first || suites.length === 0) {
    throw new StudioError(
      'invalid',
      'These configs have no case in common. Give them a shared bundle with cases, or give the first a suite of its own.',
    );
  }
  const names = namesOf(first.config);
  const task = { kind: 'compare', trials: request.trials ?? 2 } as const;
  const prepared = await prepareJob(studio, { workspace: first.workspace, subjects, suites, names, task }, request);
  return { ...prepared, about: { cases: sum(suites.map(({ cases }) => cases.length)), names } };
}
