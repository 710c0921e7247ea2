import { isJsonObject, type JsonObject, objectIn } from '#shared/json.ts';
import { eventsOf, type RunEvent } from '#shared/runs/events.ts';
import { jsonOrText, parseExactJson } from '#shared/tools/exact-json.ts';
import { withLongNumbers } from '#shared/tools/long-numbers.ts';
import { splitToolRef, type StepsByKind } from '#shared/workflows/steps.ts';
import { asText, fillValue, fillWords } from '#shared/workflows/template.ts';
import { asList, asNumber, asYesOrNo } from '#shared/workflows/typed-values.ts';
import type { Variant } from '../harness/variant.ts';
import { announce, screen, settle } from '../run/calls.ts';
import { Conversation, type Run, WAITING } from '../run/run.ts';
import { advance } from '../run/runner.ts';
import { type Progress, standInAt, type StepRun, StepStop } from './options.ts';
import type { ToolResult } from '#shared/runs/result.ts';
import { askForLostReply, withStandIns } from './missing-reply.ts';

const MOST_PAGES = 200;

function variantFor({ turn, at }: StepRun): Variant {
  const agent = turn.workflow.agents.get(at.step);
  if (!agent) throw new StepStop('setup', 'The step was not prepared.');
  return agent.variant(turn.changesFor?.(at.step));
}

/** Steps share what was written and the records. What was read is each reader's own, and comes from `readIn`. */
function sharedParts({ turn, at }: StepRun, variant: Variant, readIn: readonly RunEvent[]) {
  const { mode, session, context, hooks, isProduction, blobs, records, signal, standIn } = turn;
  const read: Record<string, string> = {};
  for (const { seen } of eventsOf(readIn, 'tool-result')) Object.assign(read, seen);
  const sandbox = turn.files.sharedWith(variant.seed, read);
  return {
    ...{ mode, session, context, hooks, isProduction, blobs, records, signal, sandbox, record: false, isDurable: true },
    standIn: standIn && standInAt(at.step, standIn),
    newlySeen() {
      const fresh = Object.fromEntries([...sandbox.seen].filter(([path, hash]) => read[path] !== hash));
      Object.assign(read, fresh);
      return Object.keys(fresh).length > 0 ? fresh : undefined;
    },
  } satisfies Partial<Run>;
}

/** The agent has a conversation of its own, and is free inside it. */
export async function runAgent(step: StepsByKind['agent'], run: StepRun): Progress {
  const { turn, at, values } = run;
  const variant = variantFor(run);
  const journal = turn.journal.part(at.id, turn.signal);
  if (journal.events.length === 0)
    journal.append(null, { type: 'message', role: 'user', text: fillWords(step.message, values) });
  const last = journal.child(null, 'completion');
  const { status, output, cause, error } =
    last?.status === 'completed' && last.output.trim()
      ? last
      : await advance({
          ...sharedParts(run, variant, journal.events),
          variant,
          journal,
          model: turn.modelFor(step.id),
        });
  turn.signal.throwIfAborted();
  if (status === 'waiting') return WAITING;
  if (status !== 'completed') throw new StepStop(cause ?? 'internal', error ?? 'The agent stopped.');
  if (!output.trim()) throw new StepStop('step', `${variant.name} gave no answer.`);
  const schema = variant.settings.output;
  if (!schema) return { output };
  const answer = parseExactJson(output);
  // A field that the schema lets the agent leave out is empty, and not a mistake in a later step's reference.
  const empty = Object.fromEntries(Object.keys(objectIn(schema.properties)).map((field) => [field, null]));
  return { output: isJsonObject(answer) ? { ...empty, ...answer } : answer };
}

/** A form holds only text, and an output may be of any type. What cannot be converted is left for the tool to refuse. */
function fitted(value: unknown, { type: types, items, properties }: JsonObject): unknown {
  const [type, ...others] = [types].flat().filter((each) => each !== 'null');
  if (value === null || others.length > 0) return value;
  if (type === 'string') return asText(value);
  if (type === 'number' || type === 'integer') return asNumber(value) ?? value;
  if (type === 'boolean') return asYesOrNo(value) ?? value;
  if (type === 'array') return asList(value)?.map((item) => fitted(item, objectIn(items))) ?? value;
  const group = type === 'object' && typeof value === 'string' ? jsonOrText(value) : value;
  if (!isJsonObject(group)) return group;
  const fit = (key: string) => fitted(group[key], objectIn(objectIn(properties)[key]));
  return Object.fromEntries(Object.keys(group).map((key) => [key, fit(key)]));
}

/** An agent in a later step can cite only what it is shown with its id. A search has its text in the passages alone. */
function withSources({ payload = null, sources }: ToolResult): unknown {
  if (!sources || !isJsonObject(payload) || 'sources' in payload) return payload;
  const shown = JSON.stringify(payload);
  const isShown = (text: string) => shown.includes(JSON.stringify(text).slice(1, -1));
  const missing = sources
    .filter(({ id }) => !isShown(id))
    .map(({ id, title, passage }) => ({ id, title, ...(!isShown(passage) && { passage }) }));
  return missing.length > 0 ? { ...payload, sources: missing } : payload;
}

/** Lists and a file's text go on from page to page. Anything else is as the last page has it. */
function joined(earlier: unknown, page: unknown, key?: string): unknown {
  if (Array.isArray(earlier) && Array.isArray(page)) return earlier.concat(page);
  if (typeof earlier === 'string' && typeof page === 'string' && (key === undefined || key === 'content'))
    return earlier + page;
  if (!isJsonObject(earlier) || !isJsonObject(page)) return page;
  return Object.fromEntries(Object.entries(page).map(([name, value]) => [name, joined(earlier[name], value, name)]));
}

/**
 * The call passes the same policy, guards and approval as a model's.
 * Pages are read to their end, unless the best come first or the step sets a `limit`.
 */
export async function callTool(step: StepsByKind['tool'], run: StepRun): Progress {
  const { turn, at, values } = run;
  const { journal } = turn;
  const { bundle, name } = splitToolRef(step.tool);
  const variant = variantFor(run);
  const tool = variant.bundles.find(({ id }) => id === bundle)?.tools.find((each) => each.name === name);
  if (!tool) throw new StepStop('step', `There is no tool ${step.tool}.`);
  const given = Object.entries(objectIn(fillValue(step.with, values))).filter(([, value]) => value !== null);
  const args = objectIn(fitted(Object.fromEntries(given), tool.input));

  const callsIn = (id: string) => eventsOf(journal.children(id), 'tool-call');
  const byToolSteps = [...turn.begun.values()]
    .flatMap(({ kind, id }) => (kind === 'tool' ? callsIn(id) : []))
    .flatMap(({ id }) => journal.children(id));
  const own: Run = {
    ...sharedParts(run, variant, byToolSteps),
    journal,
    keepsWholeResults: true,
    model: { takesImages: false, contextWindow: null, meter: turn.meter },
    delegate: () => Promise.reject(new Error('It works only inside an agent.')),
  };
  const conversation = new Conversation(own, variant, at.id);

  const isRanked = tool.work.kind === 'tool' && tool.work.tool.isRanked;
  let output: unknown;
  let next: JsonObject = {};
  for (let page = 1; page <= MOST_PAGES; page++) {
    const callId = `${at.id}-${page}`;
    const json = JSON.stringify(withLongNumbers({ ...args, ...next }, tool.input));
    const last = callsIn(at.id).findLast((each) => each.callId === callId);
    const outcome = last && journal.child(last.id, 'tool-result');
    const hasFailed = outcome?.result.status === 'failure' && outcome.guard !== 'declined';
    const call = last && !hasFailed ? last : announce(conversation, { callId, name: tool.modelName, arguments: json });
    await screen(conversation, call);
    const result = await settle(conversation, call, tool);
    if (result === WAITING) return WAITING;
    if (journal.child(call.id, 'tool-result')?.guard === 'declined') {
      if (step.otherwise === 'continue') return { output: null };
      throw new StepStop('declined', `${name} was declined.`);
    }
    if (journal.child(call.id, 'answer')?.text === 'happened') return askForLostReply(name, run);
    if (result.status === 'failure') throw new StepStop('step', result.error ?? `${name} failed.`);
    output = joined(output, withSources(result));
    if (tool.effect === 'external' && turn.mode !== 'live') return { output: withStandIns(output, run) };
    if (!result.next || tool.effect !== 'read' || isRanked || 'limit' in args) return { output };
    next = result.next;
  }
  throw new StepStop('step', `${name} has more than ${MOST_PAGES} pages. Ask it for less.`);
}
