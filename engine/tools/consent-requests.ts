import { termsOf } from '#runtime/tools/trust/terms.ts';
import { trustOf } from '#runtime/tools/trust/trust.ts';
import type { ConsentRequest } from '#shared/tools/consent.ts';
import { reachesOutside } from '#shared/tools/reach.ts';
import { bundleUsages } from '#shared/tools/uses.ts';
import type { Studio } from '../studio/studio.ts';
import { toolEnvironmentOf } from '../workspace/tool-environment.ts';
import { workspaceOf } from '../workspace/workspace.ts';

/** Everything in the workspace that needs consent, given or not. Nothing is started to find out. */
export async function consentRequests(studio: Studio): Promise<ConsentRequest[]> {
  const requests = bundleUsages(await workspaceOf(studio).load()).flatMap(({ bundle }) =>
    bundle.tools
      .map(({ definition }) => definition)
      .filter(reachesOutside)
      .map((definition) => termsOf(definition, studio.root, bundle.id))
      .filter(({ command, hosts }) => command !== undefined || hosts.length > 0)
      .map((terms) => trustOf(toolEnvironmentOf(studio)).requestFor(terms)),
  );
  return [...new Map(requests.map((request) => [request.key, request])).values()];
}
