import { readFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseVersioned, RELEASE_FORMAT } from '#shared/evals/release.ts';
import { portableAgentSchema } from '#shared/exchange/portable-agent.ts';
import { prepareAgent } from '../harness/prepare.ts';
import { Host } from '../host/host.ts';
import { DEFAULT_TURNS } from '../run/budget.ts';
import { standaloneAgent } from '../run/standalone.ts';
import { ToolEnvironment } from '../tools/environment.ts';
import { toolBindings } from './bindings.ts';
import { verifiedData } from './data.ts';
import type { LoadedRelease, LoadOptions } from './types.ts';

export type { ApprovalRequest, LoadedRelease, LoadOptions, Question, ToolImplementation } from './types.ts';

const OLDEST_NODE = 22;

/** The command line can start the Node that comes with the package. A library runs in its caller's. */
function requireRecentNode(): void {
  if (parseInt(process.versions.node) >= OLDEST_NODE) return;
  throw new Error(
    `The library needs Node ${OLDEST_NODE} or newer, and this is ${process.versions.node}. “npx node” runs the one that came with the package.`,
  );
}

function pathOf(release: string | URL | object): string | undefined {
  if (release instanceof URL) return fileURLToPath(release);
  return typeof release === 'string' ? release : undefined;
}

/** A release file lies at `releases/<agent>/<n>.json` in its workspace. */
function workspaceAround(file: string | undefined): string {
  const releases = file && dirname(dirname(resolve(file)));
  return releases && basename(releases) === 'releases' ? dirname(releases) : '.';
}

/** `connection/model`, in which the model's own id may have slashes too. `default` and `dry-run` name none. */
function modelId(ref: string): string | undefined {
  return ref.includes('/') ? ref.slice(ref.indexOf('/') + 1) : undefined;
}

/**
 * An Agents SDK agent with the prompt, tools and guards that it had in the studio.
 * `release` is the path of a release file or of an agent exported as JSON, or the parsed content of either.
 */
export async function loadRelease(release: string | URL | object, options: LoadOptions = {}): Promise<LoadedRelease> {
  requireRecentNode();
  const file = pathOf(release);
  const text = file === undefined ? JSON.stringify(release) : await readFile(file, 'utf8');
  const { config, data, settings, number } = parseVersioned(
    portableAgentSchema,
    RELEASE_FORMAT,
    text,
    file ?? 'The release',
  );
  const host = new Host({ kind: 'cli', env: options.env });
  const root = resolve(options.workspace ?? workspaceAround(file));
  const environment = new ToolEnvironment(host, root, options.trust ?? false);
  host.onClose(() => environment.close());
  try {
    const blobs = verifiedData(root, data);
    const { replaceTool, check } = toolBindings(options.tools);
    const prepared = await prepareAgent(environment, { config, data }, { blobs, replaceTool });
    host.onClose(() => prepared.close());
    const { agent, runOf } = standaloneAgent(prepared.variant(), {
      ...options,
      model: options.model ?? modelId(config.model),
      modelSettings: { ...settings, ...options.modelSettings },
    });
    return {
      agent,
      number: number ?? null,
      maxTurns: config.budget?.turns ?? DEFAULT_TURNS,
      unbound: check(),
      files: (context) =>
        Object.fromEntries(
          Object.entries(runOf(context).sandbox.snapshot().files).map(([path, hash]) => [path, blobs.get(hash)]),
        ),
      close: () => host.close(),
    };
  } catch (error) {
    await host.close();
    throw error;
  }
}
