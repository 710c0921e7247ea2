import type { ConfigSnapshot } from '#runtime/harness/snapshot.ts';
import type { SourceRef } from '#shared/api/sourcing.ts';
import { StudioError } from '#shared/errors.ts';
import type { Tested } from '#shared/exchange/onboarding.ts';
import { type Need, type PreReview, type Proposal, type ProposedSource, siteName } from '#shared/exchange/sourcing.ts';
import { isActive } from '#shared/jobs/job.ts';
import { removeJobs } from '../../jobs/control.ts';
import type { FrozenModel } from '../../jobs/frozen-model.ts';
import { jobStore, type Stored, storedJobs } from '../../jobs/store.ts';
import type { Studio } from '../../studio/studio.ts';
import { withReviews } from '../onboarding/reviews.ts';

export interface SiteTestSpec {
  source: SourceRef;
  /** The parameter's value. */
  value: string;
  need: Pick<Need, 'text' | 'bundle'>;
  parameter: string;
  tool: string;
  questions: number;
  snapshot: ConfigSnapshot;
  models: Record<'writer' | 'model' | 'judge', FrozenModel>;
}

export interface DocumentsTestSpec {
  name: string;
  questions: number;
  /** The documents, as hashes of stored content. */
  files: Record<string, string>;
  /** Writes the questions and, where no agent is named, answers them. */
  model: FrozenModel;
  judge: FrozenModel;
  agent?: { snapshot: ConfigSnapshot; model: FrozenModel };
}

export type SourcingJobs = {
  onboarding: {
    about: { name: string; agent?: string };
    spec: DocumentsTestSpec;
    result: Tested & { documents: string[] };
  };
  need: { about: Omit<Need, 'job' | 'sources'>; spec: { text: string; model: FrozenModel }; result: Proposal[] };
  'pre-review': { about: null; spec: { site: string; model: FrozenModel }; result: PreReview | null };
  'site-test': { about: null; spec: SiteTestSpec; result: Tested };
};

/** How far a source has come. It is kept as a step of its need's job, and names its own jobs by id. */
interface Course extends Pick<ProposedSource, 'signOff' | 'decision'> {
  review?: string;
  test?: string;
}

const ADDED = 'added';
/** The step of a test of documents that names the bundle made of them. */
export const SAVED_AS = 'bundle';
const courseKey = (site: string) => `source ${site}`;

export const sourcingJobs = (studio: Studio) => jobStore<SourcingJobs>(studio);

function readTest(studio: Studio, stored: Stored<SourcingJobs, 'site-test' | 'onboarding'>): ProposedSource['test'] {
  const { candidates, unreadable, wasRedone } = sourcingJobs(studio).result(stored);
  return { job: stored.job, candidates: withReviews(studio, stored.job.id, candidates), unreadable, wasRedone };
}

function readSource(studio: Studio, need: string, proposal: Proposal): ProposedSource {
  const jobs = sourcingJobs(studio);
  const { signOff, decision, ...ids } = jobs.step<Course>(need, courseKey(proposal.site)) ?? {};
  const [review, test] = [jobs.find(ids.review ?? '', 'pre-review'), jobs.find(ids.test ?? '', 'site-test')];
  return {
    ...proposal,
    signOff,
    decision,
    review: review && { job: review.job, found: jobs.result(review) },
    test: test && readTest(studio, test),
  };
}

/** Documents are a need whose one source is given. */
function withDocuments(studio: Studio, stored: Stored<SourcingJobs, 'onboarding'>): Need {
  const [jobs, { job, about }] = [sourcingJobs(studio), stored];
  const source = readSource(studio, job.id, { site: '', name: about.name });
  const sources = [{ ...source, documents: jobs.result(stored).documents, test: readTest(studio, stored) }];
  return { agent: '', ...about, job, text: '', bundle: jobs.step<string>(job.id, SAVED_AS) ?? '', sources };
}

function withSources(studio: Studio, stored: Stored<SourcingJobs, 'need'>): Need {
  const [jobs, { job, about }] = [sourcingJobs(studio), stored];
  const proposals = [...jobs.result(stored), ...(jobs.step<Proposal[]>(job.id, ADDED) ?? [])];
  const distinct = proposals.filter(({ site }, at) => proposals.findIndex((other) => other.site === site) === at);
  return { ...about, job, sources: distinct.map((proposal) => readSource(studio, job.id, proposal)) };
}

export function readBoard(studio: Studio): Need[] {
  const needs = storedJobs<SourcingJobs, 'need'>(studio, 'need', '').map((stored) => withSources(studio, stored));
  const documents = storedJobs<SourcingJobs, 'onboarding'>(studio, 'onboarding', '').map((stored) =>
    withDocuments(studio, stored),
  );
  return [...needs, ...documents].sort((a, b) => b.job.startedAt - a.job.startedAt);
}

export function readNeed(studio: Studio, id: string): Need {
  const documents = sourcingJobs(studio).find(id, 'onboarding');
  return documents ? withDocuments(studio, documents) : withSources(studio, sourcingJobs(studio).get(id, 'need'));
}

export function findSource(studio: Studio, ref: SourceRef): { need: Need; source: ProposedSource } {
  const need = readNeed(studio, ref.need);
  const source = need.sources.find(({ site }) => site === ref.site);
  if (!source) throw new StudioError('not-found', `${ref.site} is not among the sources of “${need.name}”.`);
  return { need, source };
}

export function requireIdle({ name, review, test }: ProposedSource): void {
  if ([review, test].some((work) => work && isActive(work.job.status))) {
    throw new StudioError('conflict', `Work on ${name} is under way. Wait for it, or cancel it.`);
  }
}

/** A job whose place another takes is removed. */
export function advance(studio: Studio, { need, site }: SourceRef, change: Course): void {
  const jobs = sourcingJobs(studio);
  const before = jobs.step<Course>(need, courseKey(site)) ?? {};
  const after = { ...before, ...change };
  jobs.saveStep(need, courseKey(site), after);
  for (const work of ['review', 'test'] as const)
    if (before[work] && before[work] !== after[work]) jobs.remove(before[work]);
  studio.host.changed('exchange');
}

export function addSource(studio: Studio, { need, site: written }: SourceRef): void {
  const site = siteName(written);
  if (!site) throw new StudioError('invalid', `“${written}” is not one site. Write it as www.example.gov.`);
  if (readNeed(studio, need).sources.some((source) => source.site === site)) {
    throw new StudioError('conflict', `${site} is on the board already.`);
  }
  const jobs = sourcingJobs(studio);
  jobs.saveStep(need, ADDED, [...(jobs.step<Proposal[]>(need, ADDED) ?? []), { site, name: site }]);
  studio.host.changed('exchange');
}

export function removeNeed(studio: Studio, id: string): Promise<void> {
  const need = readNeed(studio, id);
  return removeJobs(studio, [...need.sources.flatMap(({ review, test }) => [review ?? [], test ?? []].flat()), need]);
}
