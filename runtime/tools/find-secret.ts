import { listSome } from '#shared/format.ts';
import { fixedOrigin, reachesOutside, secretNames, secretTargets } from '#shared/tools/reach.ts';
import { originsVariable, secretsOf, secretVariable } from '../host/secrets.ts';
import type { ToolEnvironment } from './environment.ts';

export interface FoundSecret {
  value?: string;
  /** Why the environment's value does not go there. */
  withheld?: string;
  /** Several places name it, or a pull request does, and nobody has said whose it is. */
  isContested?: boolean;
}

/** Set by GitHub, GitLab, Azure, Bitbucket, CircleCI and Jenkins while they build one. */
const PULL_REQUEST_VARIABLES = [
  'GITHUB_BASE_REF',
  'CI_MERGE_REQUEST_IID',
  'SYSTEM_PULLREQUEST_PULLREQUESTID',
  'BITBUCKET_PR_ID',
  'CIRCLE_PULL_REQUEST',
  'CHANGE_ID',
];

/** An entry is an origin, perhaps as `https://*.example.com`, or the first words of a command. */
function covers(entry: string, target: string): boolean {
  const origin = fixedOrigin(entry)?.origin;
  if (!origin) return entry !== '' && `${target} `.startsWith(`${entry} `);
  const [scheme = '', domain] = origin.split('*');
  if (domain === undefined) return origin === target;
  return fixedOrigin(target)?.origin === target && target.startsWith(scheme) && target.endsWith(domain);
}

async function targetsNaming(environment: ToolEnvironment, variable: string): Promise<string[]> {
  return (await environment.bundles())
    .flatMap(({ tools }) => tools.map(({ definition }) => definition))
    .filter(reachesOutside)
    .filter((definition) => secretNames(definition).some((name) => secretVariable(name) === variable))
    .flatMap(secretTargets);
}

/**
 * What the user entered for this origin or command, or else the environment's value. That one goes where
 * `originsVariable` says or, without it, to the only place that names it, unless a pull request could have written that.
 */
export async function findSecret(environment: ToolEnvironment, name: string, target: string): Promise<FoundSecret> {
  const secrets = secretsOf(environment.host);
  const entered = await secrets.entered(name, target);
  if (entered !== undefined) return { value: entered };
  const [variable, binding] = [secretVariable(name), originsVariable(name)];
  const value = secrets.fromEnvironment(variable);
  if (value === undefined) return {};
  const listed = environment.host.env[binding]?.trim();
  if (listed) {
    const isListed = listed.split(',').some((entry) => covers(entry.trim(), target));
    return isListed ? { value } : { withheld: `${variable} is set, but ${binding} does not list ${target}.` };
  }
  if (PULL_REQUEST_VARIABLES.some((each) => environment.host.env[each])) {
    const withheld = `${variable} would go to ${target}, which a pull request can change. Set ${binding} to the origins or commands that may have it.`;
    return { withheld, isContested: true };
  }
  const targets = [...new Set([target, ...(await targetsNaming(environment, variable))])];
  if (targets.length === 1) return { value };
  const withheld = `${variable} would go to several places: ${listSome(targets)}. Set ${binding} to those that may have it, with commas between them.`;
  return { withheld, isContested: true };
}
