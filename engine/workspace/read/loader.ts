import { basename } from 'node:path';
import type { Disk } from '#runtime/base/disk.ts';
import { type ConfigFault, resolveBundles } from '#shared/config/resolve.ts';
import type { Bundle } from '#shared/workspace/bundle.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { Suite } from '#shared/workspace/suite.ts';
import { objectKey, type Problem, studioFileSchema, type Workspace } from '#shared/workspace/workspace.ts';
import { fileProblem } from '../file-fault.ts';
import { refuseMergeMarkers } from '../text-file.ts';
import { type AgentFile, parseAgent } from './agent-file.ts';
import { parseBundle } from './bundle-file.ts';
import { misnamedFiles } from './misnamed.ts';
import { foldedKey, idProblem, listObjects } from './objects.ts';
import { ParseCache, type Parsed } from './parse-cache.ts';
import { parseLayout, refuseUnlessWorkspace } from './studio-file.ts';
import { YamlSource } from './yaml-source.ts';

/** Gives a suite, or only its number of cases, or nothing if that is not known yet. */
export type SuiteReader = (ref: ObjectRef) => Parsed<Suite | null | number> | undefined;

/** Each fault stands at the entry of `bundles` that brings it. */
function configProblems(workspace: Workspace, { agent, usePlaces }: AgentFile): Problem[] {
  const faults: ConfigFault[] = [];
  resolveBundles(workspace, agent.bundles, faults);
  const brings = (index: number, message: string) => {
    const own: ConfigFault[] = [];
    resolveBundles(workspace, agent.bundles.slice(index, index + 1), own);
    return own.some((fault) => fault.message === message);
  };
  return faults.map(({ kind, bundle, message }) => {
    const direct = agent.bundles.findLastIndex(({ use }) => use === bundle);
    const place = usePlaces[direct >= 0 ? direct : agent.bundles.findIndex((_use, index) => brings(index, message))];
    const problem = fileProblem(paths.agent(agent.id), kind, message);
    return { ...problem, place: place ?? problem.place, object: { kind: 'agent', id: agent.id } };
  });
}

/** Reads the workspace as it is on disk now. Only files that changed since the last time are parsed. */
export class Loader {
  readonly #disk: Disk;
  readonly #settings: ParseCache<Pick<Partial<Workspace>, 'name' | 'judge'>>;
  readonly #layout: ParseCache<Workspace['layout']>;
  readonly #agents: ParseCache<AgentFile>;
  readonly #bundles: ParseCache<Bundle>;

  #last?: { parts: unknown[]; workspace: Workspace };

  constructor(disk: Disk) {
    this.#disk = disk;
    this.#settings = new ParseCache(disk);
    this.#layout = new ParseCache(disk);
    this.#agents = new ParseCache(disk);
    this.#bundles = new ParseCache(disk);
  }

  #agent(id: string): Parsed<AgentFile> {
    return this.#agents.get(paths.agent(id), (readText) => parseAgent(id, readText(paths.agent(id)) ?? ''));
  }

  #bundle(id: string): Parsed<Bundle> {
    return this.#bundles.get(paths.bundle(id), (readText) => {
      const fields = parseBundle(id, readText(paths.bundle(id)));
      const instructions = readText(paths.instructions(id)) ?? '';
      refuseMergeMarkers(paths.instructions(id), instructions);
      return { ...fields, instructions };
    });
  }

  /** Gives the same object while nothing has changed. */
  load(readSuite: SuiteReader): Workspace {
    refuseUnlessWorkspace(this.#disk);
    const settings = this.#settings.get(paths.studio, (readText) =>
      new YamlSource(paths.studio, readText(paths.studio) ?? '').as(studioFileSchema),
    );
    const layout = this.#layout.get(paths.layout, (readText) => parseLayout(readText(paths.layout)));
    const objects = listObjects(this.#disk).map((ref) => ({
      ref,
      parsed: ref.kind === 'agent' ? this.#agent(ref.id) : this.#bundle(ref.id),
      suite: readSuite(ref),
    }));
    const misnamed = misnamedFiles(this.#disk);
    const parts = [
      settings,
      layout,
      JSON.stringify(misnamed),
      ...objects.flatMap(({ parsed, suite }) => [parsed, suite]),
    ];
    const last = this.#last;
    if (last?.parts.length === parts.length && parts.every((part, at) => part === last.parts[at]))
      return last.workspace;

    const workspace: Workspace = {
      root: this.#disk.root,
      name: settings.value?.name || basename(this.#disk.root),
      judge: settings.value?.judge,
      agents: [],
      bundles: [],
      broken: [],
      problems: [...(settings.problems ?? []), ...(layout.problems ?? []), ...misnamed],
      caseCounts: {},
      layout: layout.value ?? {},
    };
    const agentFiles: AgentFile[] = [];
    const namesakes = Map.groupBy(objects, ({ ref }) => foldedKey(ref));
    for (const { ref, parsed, suite } of objects) {
      // Of two spellings the lower-case one, which sorts last, is the likelier original.
      const badId = idProblem(ref, namesakes.get(foldedKey(ref))?.at(-1)?.ref ?? ref);
      const problems = [...(badId ? [badId] : []), ...(parsed.problems ?? []), ...(suite?.problems ?? [])];
      workspace.problems.push(...problems.map((problem) => ({ ...problem, object: ref })));
      if (suite?.value !== undefined) {
        workspace.caseCounts[objectKey(ref)] =
          typeof suite.value === 'number' ? suite.value : (suite.value?.cases.length ?? 0);
      }
      if (badId || !parsed.value) workspace.broken.push(ref);
      else if ('agent' in parsed.value) agentFiles.push(parsed.value);
      else workspace.bundles.push(parsed.value);
    }
    workspace.agents = agentFiles.map(({ agent }) => agent);
    workspace.problems.push(...agentFiles.flatMap((file) => configProblems(workspace, file)));
    this.#last = { parts, workspace };
    return workspace;
  }
}
