import { isMap, visit } from 'yaml';
import { isJsonObject } from '#shared/json.ts';
import { faultInWords, workflowFaults } from '#shared/workflows/faults.ts';
import { NESTED_KEYS, splitToolRef } from '#shared/workflows/steps.ts';
import { workflowFileSchema } from '#shared/workflows/workflow.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { paths } from '#shared/workspace/paths.ts';
import { misnamedIn } from '../read/misnamed.ts';
import { YamlSource } from '../read/yaml-source.ts';
import { relinkedUses } from '../write/references.ts';
import type { ObjectStorage } from './storage.ts';
import { subjectKey } from '#shared/evals/subject.ts';
import { FileFault, problemsOf } from '../file-fault.ts';

const nothingElse = () => undefined;

/** A step whose agent or tool is deleted stays, so that a finding shows the gap and no work is skipped. */
function relinkedSteps(steps: unknown, from: ObjectRef, to: string | null): unknown {
  if (!Array.isArray(steps)) return steps;
  return steps.map((step: unknown) => {
    if (!isJsonObject(step)) return step;
    const next = { ...step };
    for (const key of NESTED_KEYS) if (key in step) next[key] = relinkedSteps(step[key], from, to);
    if (from.kind === 'agent' && to !== null && step.agent === from.id) next.agent = to;
    if (from.kind !== 'bundle') return next;
    if ('bundles' in step) next.bundles = relinkedUses(step.bundles, from.id, to);
    const tool = typeof step.tool === 'string' ? splitToolRef(step.tool) : undefined;
    if (to !== null && tool?.bundle === from.id) next.tool = `${to}/${tool.name}`;
    return next;
  });
}

const BARE_REFERENCE = /(?:^-|:)\s+(\{\{[^{}]+\}\}.*)$/;

const needsQuotes = (written: string) => `Put ${written} in quotation marks: '${written}'.`;

/** YAML reads a bare `{{name}}` as a map within a map, which a tool would be sent as it is. With more text, it fails. */
function readSource(file: string, text: string): YamlSource {
  let source: YamlSource;
  try {
    source = new YamlSource(file, text);
  } catch (error) {
    const [problem] = problemsOf(error, file);
    const written = problem && !/[{[]\s*\w+:/.test(problem.place.text) && BARE_REFERENCE.exec(problem.place.text)?.[1];
    throw written ? new FileFault({ ...problem, message: needsQuotes(written) }) : error;
  }
  visit(source.document, {
    Pair(_position, { key }) {
      if (!isMap(key)) return;
      const [start = 0, end] = key.range ?? [];
      throw source.faultAt(needsQuotes(`{${text.slice(start, end)}}`), start);
    },
  });
  return source;
}

export const workflowStorage: ObjectStorage = {
  list: (disk) =>
    disk
      .children('workflows')
      .filter(({ name }) => !name.startsWith('.') && name.endsWith('.yaml') && !name.endsWith('.evals.yaml'))
      .map(({ name }) => name.slice(0, -'.yaml'.length)),
  misnamed: (disk) => misnamedIn(disk, 'workflows', (name) => name.replace(/\.ya?ml(\.txt)?$/i, '.yaml')),
  owners: (_disk, file) => /^workflows\/([^/]+?)(?:\.evals)?\.yaml$/.exec(file)?.slice(1) ?? [],
  stem: (id) => `workflows/${id}`,
  paths: (id) => [paths.workflow(id), paths.workflowSuite(id)],
  parse(id, readText) {
    const source = readSource(paths.workflow(id), readText(paths.workflow(id)) ?? '');
    const fields = source.as(workflowFileSchema);
    const workflow = { ...fields, id, name: fields.name || id };
    return {
      name: workflow.name,
      addTo: ({ workflows }) => workflows.push(workflow),
      problemsIn: (workspace) =>
        workflowFaults(workflow, workspace).map((fault) => ({
          kind: fault.kind,
          message: faultInWords(fault),
          place: source.placeOf(fault.path),
          object: { kind: 'workflow', id },
        })),
    };
  },
  initial: {},
  texts: {},
  relink: ({ steps }, from, to) => (steps ? { steps: relinkedSteps(steps, from, to) } : {}),
  afterCopy: nothingElse,
  afterRename(tx, from, to) {
    for (const path of [paths.result, paths.releases])
      tx.move(path(subjectKey({ kind: 'workflow', id: from })), path(subjectKey({ kind: 'workflow', id: to })));
  },
  beforeDelete: nothingElse,
  renameInHistory: ["UPDATE jobs SET agent = 'workflow:' || :to WHERE agent = 'workflow:' || :from"],
};
