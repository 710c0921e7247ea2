import { placeholdersIn } from '#shared/config/fill.ts';
import type { Finding, FindingPlace } from '#shared/conflicts/finding.ts';
import { bundlePath, recordingsPath } from '#shared/tools/data-paths.ts';
import { definitionName } from '#shared/tools/describe.ts';
import type { Bundle } from '#shared/workspace/bundle.ts';
import { agentsWith } from '#shared/workspace/object-kinds.ts';
import { PARAMETER_NAME } from '#shared/workspace/parameters.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';
import { findingOf } from '../conflicts/findings.ts';
import { Studio } from '../studio/studio.ts';
import { placeAt, unlessFaulty } from '../workspace/file-fault.ts';
import { formerParameters } from '../workspace/history/former-parameters.ts';
import { reachesOutside } from '#shared/tools/reach.ts';
import type { DataFiles } from '#runtime/base/data-files.ts';

function inSettings({ id, toolLines }: Bundle, text: string, tool = -1): FindingPlace {
  return { file: paths.bundle(id), line: toolLines[tool]?.tool ?? 1, column: 1, text, origin: id };
}

function inInstructions({ id, instructions }: Bundle, name: string): FindingPlace {
  const { index: start = 0, 0: text = '' } = new RegExp(`\\{\\{\\s*${name}\\s*\\}\\}`, 'u').exec(instructions) ?? {};
  const place = placeAt(paths.instructions(id), instructions, start);
  return { ...place, text, origin: id, field: 'instructions', start, end: start + text.length };
}

function removedParameters(studio: Studio, bundle: Bundle): Finding[] {
  let former: string[] | undefined;
  // Other braces are text, as in a template for the model to fill in.
  const isRemoved = (name: string) =>
    PARAMETER_NAME.test(name) &&
    !Object.hasOwn(bundle.parameters, name) &&
    (former ??= formerParameters(studio, bundle.id)).includes(name);
  const findingsIn = (value: unknown, placeFor: (name: string) => FindingPlace) =>
    [...new Set(placeholdersIn(value))].filter(isRemoved).map((name) => {
      const message = `${bundle.name} no longer has the parameter “${name}”, so {{${name}}} stays as it is written.`;
      return findingOf('warning', 'placeholder', message, [placeFor(name)]);
    });
  return [
    ...findingsIn(bundle.instructions, (name) => inInstructions(bundle, name)),
    ...findingsIn(bundle.summary, (name) => inSettings(bundle, `summary: {{${name}}}`)),
    // One in a filter is an error of the agent's config.
    ...bundle.tools.flatMap((tool, index) =>
      findingsIn({ ...tool, filter: null }, (name) =>
        inSettings(bundle, `${definitionName(tool)}: {{${name}}}`, index),
      ),
    ),
  ];
}

function labelsWithoutDocument(bundle: Bundle, exists: (path: string) => boolean): Finding[] {
  return bundle.tools.flatMap((tool, index) => {
    if (tool.kind !== 'knowledge' || placeholdersIn(tool.folder).length > 0) return [];
    return Object.keys(tool.labels ?? {})
      .filter((name) => !unlessFaulty(() => exists(bundlePath(bundle.id, `./${tool.folder}/${name}`))))
      .map((name) => {
        const message = `“${tool.name}” has labels for ${name}, but there is no such document. If it was renamed, every agent now sees it: move the labels to its new name.`;
        return findingOf('error', 'label', message, [inSettings(bundle, `${tool.name}: ${name}`, index)]);
      });
  });
}

/** Without them, an eval would read the live service. */
export async function strayRecordings(workspace: Workspace, data: DataFiles): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const bundle of workspace.bundles) {
    const owned = bundle.tools.filter(reachesOutside).map(({ name }) => recordingsPath(name));
    if (owned.length === 0) continue;
    const files = await data.list(bundlePath(bundle.id, 'recordings'));
    const folders = files.flatMap((file) => /recordings\/[^/]+(?=\/[\da-f]{20}\.json$)/.exec(file)?.[0] ?? []);
    for (const folder of new Set(folders).difference(new Set(owned))) {
      const message = `No tool of ${bundle.name} replays ${folder}. If its tool was renamed, give the folder the new name. Otherwise delete it.`;
      const agents = agentsWith(workspace, { kind: 'bundle', id: bundle.id }).map(({ id }) => id);
      findings.push({ ...findingOf('warning', 'recordings', message, [inSettings(bundle, folder)]), agents });
    }
  }
  return findings;
}

/** What still names a parameter or a document that is gone. */
export function looseEnds(studio: Studio, workspace: Workspace, exists: (path: string) => boolean): Finding[] {
  return workspace.bundles.flatMap((bundle) => {
    const agents = agentsWith(workspace, { kind: 'bundle', id: bundle.id }).map(({ id }) => id);
    return [...labelsWithoutDocument(bundle, exists), ...removedParameters(studio, bundle)].map((one) => ({
      ...one,
      agents,
    }));
  });
}
