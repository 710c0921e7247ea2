import { realpathSync } from 'node:fs';
import { z } from 'zod';
import { REVIEW_TRUST } from '#shared/advice.ts';
import { StudioError } from '#shared/errors.ts';
import type { ConsentRequest, ConsentTerms } from '#shared/tools/consent.ts';
import { hashJson } from '../../base/hash.ts';
import { service } from '../../base/scope.ts';
import { settingsFile } from '../../host/settings-file.ts';
import type { ToolEnvironment } from '../environment.ts';
import { Refusal } from '../refusal.ts';

const grantSchema = z.object({ key: z.string(), bundle: z.string(), tool: z.string() });
const consentsSchema = z.looseObject({ workspaces: z.record(z.string(), z.array(grantSchema)).default({}) });

type Grant = z.infer<typeof grantSchema>;

const isSameTool = (a: Omit<Grant, 'key'>, b: Omit<Grant, 'key'>) => a.bundle === b.bundle && a.tool === b.tool;

/** Consents live with the user, by workspace folder, so that a workspace cannot bring its own. */
export const trustOf = service(({ host, root, isTrusted }: ToolEnvironment) => {
  const file = settingsFile(host.home, 'consents.json', consentsSchema);
  const folder = realpathSync(root);
  const grants = () => file.read().workspaces[folder] ?? [];

  function save(next: Grant[]): void {
    file.update((consents) => ({ ...consents, workspaces: { ...consents.workspaces, [folder]: next } }));
    host.changed('tools');
  }

  function requestFor(terms: ConsentTerms): ConsentRequest {
    const key = hashJson(terms);
    if (isTrusted) return { ...terms, key, state: 'granted' };
    const earlier = grants().filter((grant) => isSameTool(grant, terms));
    if (earlier.length === 0) return { ...terms, key, state: 'new' };
    return { ...terms, key, state: earlier.some((grant) => grant.key === key) ? 'granted' : 'changed' };
  }

  return {
    requestFor,

    /** The bundle's name is no part of the terms, so that a new name does not ask again. */
    require(terms: ConsentTerms, bundleName: string): void {
      if (!terms.command && terms.hosts.length === 0) {
        // There is nothing to consent to, so asking for consent would be a dead end.
        const missing =
          terms.kind === 'mcp'
            ? 'a command, or an http or https address'
            : 'an http or https address, or a list of allowed hosts';
        throw new StudioError('invalid', `“${terms.tool}” of the bundle “${bundleName}” needs ${missing}.`);
      }
      const { state } = requestFor(terms);
      if (state === 'granted') return;
      const wish = terms.command ? `run ${terms.command}` : `reach ${terms.hosts.join(', ')}`;
      const why =
        state === 'changed' ? 'it has changed since you consented' : 'this workspace is not trusted to do that';
      const how =
        host.options.kind === 'cli' ? 'Allow it in the app, or pass --trust.' : `${REVIEW_TRUST}, then try again.`;
      throw new Refusal('trust', `“${terms.tool}” of the bundle “${bundleName}” wants to ${wish}, and ${why}. ${how}`);
    },

    grant(requests: Grant[]): void {
      const kept = grants().filter(({ key }) => !requests.some((request) => request.key === key));
      save([...kept, ...requests.map(({ key, bundle, tool }) => ({ key, bundle, tool }))]);
    },

    /** Every version of these tools that was ever allowed. */
    revoke(tools: Omit<Grant, 'key'>[]): void {
      save(grants().filter((grant) => !tools.some((tool) => isSameTool(grant, tool))));
    },
  };
});
