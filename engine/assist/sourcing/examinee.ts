import { prepareAgent } from '#runtime/harness/prepare.ts';
import { frozenFiles } from '#runtime/harness/snapshot.ts';
import { ToolEnvironment } from '#runtime/tools/environment.ts';
import { loadToolset } from '#runtime/tools/load.ts';
import type { Tool } from '#runtime/tools/tool.ts';
import { StudioError } from '#shared/errors.ts';
import { PERMISSIONS, requiredPermission } from '#shared/tools/context.ts';
import { webAddress } from '#shared/tools/hosts.ts';
import type { ParameterValues } from '#shared/workspace/parameters.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import { blobsOf } from '../../store/stored-blobs.ts';
import type { Studio } from '../../studio/studio.ts';
import { toolEnvironmentOf } from '../../workspace/tool-environment.ts';
import { type Audit, auditTrace } from '../onboarding/audit.ts';
import type { Examinee } from '../onboarding/examine.ts';
import { type SiteTestSpec, sourcingJobs } from './board.ts';
import { webTool } from './source-bundle.ts';

const RECORDED = 'recorded';

/** What a test's agent read, as files for the bundle. They reach the workspace only if the source is accepted. */
export function testRecordings(studio: Studio, job: string): { path: string; content: string }[] {
  const jobs = sourcingJobs(studio);
  return (jobs.step<string[]>(job, RECORDED) ?? []).map((path) => ({
    path,
    content: jobs.step<string>(job, path) ?? '',
  }));
}

export function permitting(tool: ToolOfKind<'web'>): ParameterValues | undefined {
  const permission = requiredPermission(tool);
  return permission ? { [PERMISSIONS]: permission } : undefined;
}

/** For the tested tool alone. The sign-off stands in for its consent. */
export function signedOffEnvironment(studio: Studio, job: string): ToolEnvironment {
  const jobs = sourcingJobs(studio);
  return new ToolEnvironment(studio.host, studio.root, true, toolEnvironmentOf(studio).bundles, {
    async saveRecording(_tool, path, content) {
      jobs.saveStep(job, path, content);
      jobs.saveStep(job, RECORDED, [...new Set([...(jobs.step<string[]>(job, RECORDED) ?? []), path])]);
    },
  });
}

/** The real agent, whose one web tool reads the site live. All its other tools behave as in an eval. */
export async function prepareExaminee(
  studio: Studio,
  environment: ToolEnvironment,
  spec: SiteTestSpec,
): Promise<Pick<Examinee, 'agent' | 'bundle' | 'audit' | 'context'>> {
  const blobs = blobsOf(studio);
  const bundle = spec.snapshot.config.bundles.find(({ id }) => id === spec.need.bundle);
  if (!bundle) throw new StudioError('not-found', `The agent has no bundle “${spec.need.bundle}”.`);
  const definition = webTool(bundle, spec.tool);
  const live = await loadToolset(definition, {
    environment,
    bundle,
    stores: new Map(),
    data: frozenFiles(spec.snapshot, blobs),
  });
  let outage: string | undefined;
  const readingLive = (tool: Tool): Tool => ({
    ...tool,
    async execute(args, call) {
      const outcome = await tool.execute(args, { ...call, mode: 'test', record: true });
      if (tool.name === `${spec.tool}_search` && outcome.mode === 'live') outage ??= outcome.result.error;
      return outcome;
    },
  });
  const agent = await prepareAgent(toolEnvironmentOf(studio), spec.snapshot, {
    blobs,
    preloaded: (one) => (one === definition ? { tools: live.tools.map(readingLive) } : undefined),
  });

  const isOfSite = ({ location }: { location: string }) => URL.parse(location)?.host === webAddress(spec.value)?.host;
  const audit: Audit = (_candidate, trial) => {
    // A site that is down says nothing about the source. The work stops, and can go on from here.
    if (outage) throw new StudioError('unavailable', outage);
    return auditTrace(trial, { retrieve: isOfSite, cite: isOfSite });
  };
  return { agent, bundle: bundle.id, audit, context: permitting(definition) };
}
