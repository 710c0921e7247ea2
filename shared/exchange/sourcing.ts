import type { Job } from '../jobs/job.ts';
import { isLoopback, webAddress } from '../tools/hosts.ts';
import type { Bundle } from '../workspace/bundle.ts';
import type { ToolOfKind } from '../workspace/tools.ts';
import type { BundleUse } from '../workspace/uses.ts';
import type { Tested } from './onboarding.ts';

export interface Proposal {
  /** As it would stand in `domains`, or empty for documents. It names the source within its need. */
  site: string;
  name: string;
  /** A model's. A site that a person added has none. */
  reason?: string;
}

export const ADVICE = ['go', 'unclear', 'stop'] as const;

export const EFFECTS = ['allows', 'limits', 'forbids'] as const;

export interface PreReview {
  advice: (typeof ADVICE)[number];
  /** Where the front page turned out to be. Null if it could not be read. */
  site: string | null;
  /** The model's own words. */
  summary: string;
  /** Sentences of the site, with what the model takes each to do to the plan. Code adds those on robots that it passed over. */
  quotes: { effect?: (typeof EFFECTS)[number]; quote: string; page: string }[];
  /** What code found: pages that were not read, and what the advice does not account for. */
  doubts: string[];
  robots: string;
  termsPages: string[];
}

export interface Decision {
  /** With `redo`, the agent is what failed, and the source is not judged yet. */
  verdict: 'accepted' | 'redo' | 'rejected';
  by: 'test' | 'person';
  reasons: string[];
}

export interface ProposedSource extends Proposal {
  /** Where the source is a person's own documents, which go straight to their test. */
  documents?: string[];
  review?: { job: Job; found: PreReview | null };
  signOff?: { at: number; note: string };
  test?: Tested & { job: Job };
  decision?: Decision;
}

export interface Need {
  /** The job that proposed its sources, or that tests its documents. Its id is the need's. */
  job: Job;
  name: string;
  text: string;
  agent: string;
  /** The bundle that gets its accepted sources. It is made with the first. */
  bundle: string;
  sources: ProposedSource[];
}

export const SOURCE_STAGES = ['proposed', 'pre-review', 'test', 'decision'] as const;
export type SourceStage = (typeof SOURCE_STAGES)[number];

export function sourceStage({ review, test, decision }: ProposedSource): SourceStage {
  if (decision || test?.job.status === 'completed') return 'decision';
  return test ? 'test' : review ? 'pre-review' : 'proposed';
}

/** One plain site of an address, as it would stand in `domains`. */
export function siteName(written: string): string | undefined {
  const url = webAddress(written);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return undefined;
  if (!isLoopback(url) && !/^[a-z\d-]+(\.[a-z\d-]+)+$/.test(url.hostname)) return undefined;
  return webAddress(url.host)?.protocol === url.protocol ? url.host : url.origin;
}

/** What a person agrees to before a pre-review: the site, with and without `www.` */
export function reviewedHosts(site: string): string[] {
  const url = webAddress(site);
  if (!url) return [];
  const { host, hostname } = url;
  if (isLoopback(url) || /^[\d.]+$/.test(hostname)) return [host];
  return [host, host.startsWith('www.') ? host.slice('www.'.length) : `www.${host}`];
}

/** The web tool of a bundle whose domain is a choice, and that parameter. */
export function sourceSlot({
  tools,
  parameters,
}: Pick<Bundle, 'tools' | 'parameters'>): { tool: ToolOfKind<'web'>; parameter: string } | undefined {
  const choices = Object.keys(parameters).filter((name) => parameters[name]?.type === 'choice');
  for (const tool of tools.filter((one) => one.kind === 'web')) {
    const parameter = choices.find((name) => tool.domains.some((entry) => entry.replace(/\s/g, '') === `{{${name}}}`));
    if (parameter) return { tool, parameter };
  }
  return undefined;
}

/** An agent's bundles, with this one among them and set to the source. */
export function withSourceChosen(uses: BundleUse[], bundle: string, parameter: string, value: string): BundleUse[] {
  const all: BundleUse[] = uses.some(({ use }) => use === bundle) ? uses : [...uses, { use: bundle }];
  return all.map((one) => (one.use === bundle ? { ...one, with: { ...one.with, [parameter]: value } } : one));
}
