import type { ConfigFault, ConfigSource } from '../config/resolve.ts';
import { messageOf } from '../errors.ts';
import { listSome } from '../format.ts';
import { listIn, objectIn } from '../json.ts';
import { describeTools } from '../tools/describe.ts';
import { discoversTools, type ToolDefinition } from '../workspace/tools.ts';
import { type Condition, requireOperands, testsIn } from './conditions.ts';
import { fieldShape, type Names, type PlacedStep, placeSteps, PREVIOUS, ROUND, templateShape } from './names.ts';
import { isWorkStep, stepConfig, type WorkStep } from './resolve.ts';
import { DEFAULT_ITEM, nestedSteps, splitToolRef, type StepsByKind } from './steps.ts';
import { referencesIn, soleReference } from './template.ts';
import { readDuration, readMoment } from './times.ts';
import { typedValue } from './typed-values.ts';
import type { Workflow } from './workflow.ts';

/** What keeps a workflow from running. */
export interface WorkflowFault {
  kind: string;
  message: string;
  /** Where it stands in the file. */
  path: (string | number)[];
  step?: string;
}

type Found = [kind: string, key: string, message: string];

function failsWith(kind: string, key: string, read: () => unknown): Found[] {
  try {
    read();
    return [];
  } catch (error) {
    return [[kind, key, messageOf(error)]];
  }
}

function referenceFault(
  reference: string,
  names: Names,
  all: PlacedStep[],
  own?: PlacedStep,
): Omit<WorkflowFault, 'path'> | undefined {
  const [name = '', ...fields] = reference.split('.');
  const written = `{{${reference}}}`;
  let shape = names.get(name)?.shape;
  if (!shape) {
    const at = all.findIndex(({ step }) => step.id === name);
    const target = all[at];
    if (!target) {
      const known = listSome([...names.keys()], 12) || 'none';
      return { kind: 'unknown-name', message: `${written} is no input or earlier step. Names here: ${known}.` };
    }
    const isInRound = fieldShape(names.get(PREVIOUS)?.shape ?? { properties: {} }, name);
    const advice = isInRound ? `Write {{${PREVIOUS}.${reference}}} for the round before.` : 'Move that step up.';
    if (own && (at >= all.indexOf(own) || target.path.every((key, depth) => own.path[depth] === key)))
      return { kind: 'later-step', message: `${written} comes from a step that has not ended yet. ${advice}` };
    const message = `${written} is inside a branch or a loop, so it has no one value here. Use the output of that branch or loop.`;
    return { kind: 'unknown-name', message };
  }
  for (const field of fields) {
    const known = listSome(Object.keys(objectIn(objectIn(shape.items ?? shape).properties)), 12);
    shape = fieldShape(shape, field);
    if (!shape)
      return {
        kind: 'unknown-field',
        message: `${written}: there is no field “${field}”.${known && ` Fields: ${known}.`}`,
      };
  }
  return undefined;
}

/** The kinds of tool that no step can call, with what to do instead. */
export const ONLY_IN_AGENTS: Partial<Record<ToolDefinition['kind'], string>> = {
  ask: 'Use a step that asks.',
  subagent: 'Use a step that runs one.',
  memory: 'Use a step that runs one.',
  schedule: 'Use a step that waits, or one that runs an agent.',
};

function toolFaults(step: StepsByKind['tool'], source: ConfigSource): Found[] {
  const { bundle: id, name } = splitToolRef(step.tool);
  const bundle = stepConfig(source, step)?.bundles.find((each) => each.id === id);
  if (!bundle) return [];
  const definitions = bundle.tools.map(({ definition }) => definition);
  const tools = definitions.flatMap((definition) => describeTools(definition).map((tool) => ({ ...tool, definition })));
  const tool = tools.find((each) => each.name === name);
  if (!tool) {
    const known =
      listSome(
        tools.map((each) => each.name),
        12,
      ) || 'none';
    const message = `${bundle.name} has no tool “${name}”. Its tools: ${known}.`;
    return definitions.some(discoversTools) ? [] : [['missing-tool', 'tool', message]];
  }
  const instead = ONLY_IN_AGENTS[tool.definition.kind];
  if (instead) return [['step', 'tool', `${name} works only inside an agent. ${instead}`]];
  if (tool.policy === 'deny') return [['step', 'tool', `The policy of ${name} refuses every call.`]];
  const bound = 'bind' in tool.definition ? objectIn(tool.definition.bind) : {};
  const declared = Object.keys(objectIn(tool.input.properties));
  const missing = listIn(tool.input.required)
    .map(String)
    .filter((key) => (step.with?.[key] ?? null) === null && !Object.hasOwn(bound, key))
    .map((key) => `${name} needs a value for “${key}”.`);
  // An optional argument that is misspelt or was renamed would go unnoticed.
  const unknown = Object.keys(declared.length > 0 && !tool.input.additionalProperties ? (step.with ?? {}) : {})
    .filter((key) => !declared.includes(key))
    .map((key) => `${name} has no argument “${key}”. Its arguments: ${listSome(declared, 12)}.`);
  return [...missing, ...unknown].map((message) => ['step', 'with', message]);
}

/** To JSON Schema, `{ total: number }` is a schema that every answer fits. */
function outputFaults({ output }: StepsByKind['agent']): Found[] {
  const keywords = ['properties', 'enum', 'anyOf', 'oneOf', 'allOf', '$ref'];
  const isType = (name: unknown) => /^(?:object|array|string|number|integer|boolean|null)$/.test(String(name));
  if (!output || [output.type].flat().every(isType) || keywords.some((key) => key in output)) return [];
  const example = '{ type: object, properties: { total: { type: number } }, required: [total] }';
  return [['step', 'output', `“output” is a JSON Schema, such as ${example}.`]];
}

function workFaults(step: WorkStep, source: ConfigSource): Found[] {
  if ('tool' in step && !splitToolRef(step.tool).name)
    return [['missing-tool', 'tool', step.tool ? 'Name the tool with its bundle, as in mail/send.' : 'Choose a tool.']];
  const faults: ConfigFault[] = [];
  if (!stepConfig(source, step, faults) && 'agent' in step) {
    const message = step.agent ? `The agent “${step.agent}” is missing or cannot be read.` : 'Choose an agent.';
    return [['missing-agent', 'agent', message]];
  }
  const found = faults.map(({ kind, message }): Found => [kind, 'bundles', message]);
  return 'tool' in step ? [...found, ...toolFaults(step, source)] : found;
}

function waitFaults({ wait: { for: length, until, event } }: StepsByKind['wait']): Found[] {
  if (event?.trim() === '') return [['step', 'wait', 'Name the event to wait for.']];
  if (length !== undefined && until !== undefined) return [['step', 'wait', 'Give “for” or “until”, not both.']];
  const time = length ?? until;
  if (time === undefined) return event ? [] : [['step', 'wait', 'Give “for”, “until” or “event”.']];
  if (referencesIn(time).length > 0) return [];
  return failsWith('step', 'wait', () => (until === undefined ? readDuration(String(time)) : readMoment(until)));
}

function conditionFaults(key: string, condition: Condition): Found[] {
  const { value } = condition;
  if (referencesIn(value).length > 0 && !soleReference(value) && testsIn(condition).length === 0)
    return [
      ['step', key, `“${value}” is text, and not worked out. Write a check such as { value: '{{sum}}', over: 5 }.`],
    ];
  if (referencesIn(value).length > 0) return failsWith('step', key, () => requireOperands(condition));
  return [
    [
      'step',
      key,
      value.trim() ? `The check would test the words “${value}”. Write {{${value}}}.` : 'Choose the value to check.',
    ],
  ];
}

function ownFaults({ step, before }: PlacedStep, source: ConfigSource): Found[] {
  const needs = (key: string, text: string, message: string): Found[] => (text.trim() ? [] : [['step', key, message]]);
  if ('ask' in step) return needs('ask', step.ask, 'Write the question.');
  if ('approve' in step) return needs('approve', step.approve, 'Write what is to be approved.');
  if ('agent' in step)
    return [
      ...workFaults(step, source),
      ...outputFaults(step),
      ...needs('message', step.message, 'Write the message.'),
    ];
  if (isWorkStep(step)) return workFaults(step, source);
  if ('wait' in step) return waitFaults(step);
  const found: Found[] = nestedSteps(step).some(([, steps]) => steps.length > 0)
    ? []
    : [['step', 'id', 'Add a step inside it.']];
  if ('if' in step) return [...conditionFaults('if', step.if), ...found];
  if ('repeat' in step) return [...conditionFaults('until', step.until), ...found];
  const { type } = templateShape(step.for_each, before);
  if (
    !Array.isArray(step.for_each) &&
    (!soleReference(step.for_each) || /^(?:number|boolean|object)$/.test(String(type)))
  )
    found.unshift(['step', 'for_each', 'Choose a list to go through, such as {{documents}}.']);
  const item = step.as ?? DEFAULT_ITEM;
  if (before.has(item)) found.push(['duplicate-id', 'as', `“${item}” is taken here. Give the item another name.`]);
  return found;
}

/** The keys of a step whose texts may hold references. The last two also see the steps inside it. */
export const TEMPLATE_KEYS = [
  'title',
  'ask',
  'options',
  'message',
  'with',
  'approve',
  'show',
  'if',
  'for_each',
  'wait',
  'until',
  'collect',
];

export function workflowFaults(
  workflow: Pick<Workflow, 'inputs' | 'steps' | 'result'>,
  source: ConfigSource,
): WorkflowFault[] {
  const { placed, atEnd } = placeSteps(workflow, source.agents);
  const references = (template: unknown, names: Names, own?: PlacedStep) =>
    [...new Set(referencesIn(template))].flatMap((reference) => referenceFault(reference, names, placed, own) ?? []);
  const hidden = [ROUND, PREVIOUS].filter(
    (name) => Object.hasOwn(workflow.inputs, name) || placed.some(({ step }) => step.id === name),
  );
  const inSteps = placed.flatMap((place, at) => {
    const { step, path, before, inside } = place;
    const isTaken = before.has(step.id) || placed.slice(0, at).some((other) => other.step.id === step.id);
    const found: Found[] = [
      ...(isTaken ? [['duplicate-id', 'id', `The name “${step.id}” is taken. Give this step another.`] as Found] : []),
      ...ownFaults(place, source),
      ...('repeat' in step ? hidden : []).map((name): Found => [
        'duplicate-id',
        'id',
        `Inside it, {{${name}}} is the loop’s own. Rename the input or step “${name}”.`,
      ]),
      ...TEMPLATE_KEYS.flatMap((key) =>
        references(objectIn(step)[key], key === 'until' || key === 'collect' ? inside : before, place).map(
          ({ kind, message }): Found => [kind, key, message],
        ),
      ),
    ];
    return found.map(([kind, key, message]) => ({ kind, message, path: [...path, key], step: step.id }));
  });
  const inInputs = Object.entries(workflow.inputs).flatMap(([name, input]): Found[] => {
    if (input.type === 'choice' && !input.options?.length) return [['input', name, `“${name}” needs its options.`]];
    if (input.default === undefined) return [];
    return failsWith('input', name, () => typedValue(input.default, input, `The default of “${name}”`));
  });
  return [
    ...inInputs.map(([kind, name, message]) => ({ kind, message, path: ['inputs', name] })),
    ...inSteps,
    ...references(workflow.result, atEnd).map((fault) => ({ ...fault, path: ['result'] })),
  ];
}

export function faultInWords({ step, message }: WorkflowFault): string {
  return step === undefined ? message : `Step “${step}”: ${message}`;
}
