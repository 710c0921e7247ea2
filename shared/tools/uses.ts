import { type ConfigSource, resolveBundles, type ResolvedBundle, withNested } from '../config/resolve.ts';

interface BundleUsage {
  /** Absent for the bundle on its own, with its default values. */
  agent?: string;
  bundle: ResolvedBundle;
}

/** Every bundle under every set of parameter values that the workspace gives it. */
export function bundleUsages(source: ConfigSource): BundleUsage[] {
  const alone = source.bundles.flatMap(({ id }) => resolveBundles(source, [{ use: id }], []));
  const inAgents = source.agents.flatMap(({ id: agent, bundles }) =>
    withNested(resolveBundles(source, bundles, [])).map((bundle) => ({ agent, bundle })),
  );
  return [...alone.map((bundle) => ({ bundle })), ...inAgents];
}
