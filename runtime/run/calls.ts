import { LOAD_BUNDLE_TOOL } from '#shared/config/compose.ts';
import { messageOf } from '#shared/errors.ts';
import { shorten } from '#shared/format.ts';
import { isJsonObject, objectIn } from '#shared/json.ts';
import type { EventOf } from '#shared/runs/events.ts';
import { failure, type ToolResult } from '#shared/runs/result.ts';
import { describePrerequisite, rulingOn } from '#shared/tools/guards.ts';
import { withFiles } from '../harness/result-files.ts';
import { fewerPassages, resultLimit, withinLimit } from '../harness/excerpt.ts';
import type { BoundTool } from '../harness/variant.ts';
import type { View } from '../harness/view.ts';
import { boundValues, withoutBound } from '../tools/context.ts';
import type { ToolOutcome } from '../tools/tool.ts';
import { validateArguments } from '../tools/validate.ts';
import { parseArguments, type ParsedArguments } from './arguments.ts';
import { consult } from './hooks.ts';
import { DECLINED } from './journal.ts';
import { perform } from './perform.ts';
import { unmetPrerequisite } from './prerequisites.ts';
import { type Conversation, type Run, WAITING } from './run.ts';
import { isTracked, settleDoubt } from './doubt.ts';
import { Outage } from '../tools/outage.ts';
import { RunFailure } from './budget.ts';

const MAX_PHRASE_VALUE = 80;

type Call = EventOf<'tool-call'>;
type CallArguments = ParsedArguments & { lacks?: string };

/** A call as the model wrote it. */
export interface RequestedCall {
  callId: string;
  name: string;
  arguments: string;
  /** It waited for approval in an earlier process, where what had to come before it was on record. */
  wasAdmitted?: boolean;
}

function refused(guard: ToolOutcome['guard'], reason: string): ToolOutcome {
  return { mode: 'simulated', guard, result: failure(reason) };
}

function unknownTool({ variant, tools }: View, name: string): ToolOutcome {
  const owner = variant.bundles.find((bundle) => bundle.tools.some(({ modelName }) => modelName === name));
  return refused(
    'unknown-tool',
    owner
      ? `${name} is not loaded yet. Call ${LOAD_BUNDLE_TOOL} with the id “${owner.id}” first.`
      : `There is no tool “${name}”. Tools on offer: ${[...tools.keys()].join(', ') || 'none'}.`,
  );
}

/** The call is put on record with the context's values, so that a person approves what will really be sent. */
export function argumentsFor(
  { run: { context } }: Conversation,
  json: string,
  tool: BoundTool | undefined,
): CallArguments {
  const args = parseArguments(json);
  const bound = tool?.work.kind === 'tool' ? tool.work.tool.bound : undefined;
  if (!bound || !isJsonObject(args.exact)) return args;
  const [plain, exact] = [withoutBound(args.plain, bound), objectIn(withoutBound(args.exact, bound))];
  try {
    return { plain, exact: { ...exact, ...boundValues(bound, context) } };
  } catch (error) {
    return { plain, exact, lacks: messageOf(error) };
  }
}

/** The guards that need nobody's decision. */
function refusalOf(
  conversation: Conversation,
  { name, wasAdmitted }: RequestedCall,
  args: CallArguments,
): ToolOutcome | undefined {
  const { view } = conversation;
  const tool = view.tools.get(name);
  if (!tool) return unknownTool(view, name);
  if (tool.policy === 'deny') return refused('policy', `${name} is not allowed for this agent. Do not try it again.`);
  if (args.lacks) return refused('context', args.lacks);
  const reason = args.error ?? validateArguments(tool.input, args.plain);
  if (reason) return refused('arguments', `${reason} Nothing was done. Correct the call and try again.`);
  const { policy, because = 'no rule allows these arguments' } = rulingOn(tool, args.exact);
  if (policy === 'deny')
    return refused(
      'rule',
      `This call is not allowed, because ${because}. Nothing was done. Do not try to get round this.`,
    );
  const unmet = wasAdmitted ? undefined : unmetPrerequisite(conversation, tool, args.exact);
  return unmet && refused('order', `${name} runs only after ${describePrerequisite(unmet)}. Nothing was done.`);
}

function phraseFor(tool: BoundTool | undefined, args: unknown): string | undefined {
  return tool?.phrase
    ?.replace(/\{([^{}\s]+)\}/g, (_whole, name: string) => {
      const value = isJsonObject(args) && Object.hasOwn(args, name) ? args[name] : '';
      const text = typeof value === 'string' ? value : JSON.stringify(value);
      return shorten(text, MAX_PHRASE_VALUE);
    })
    .trim();
}

function fitted({ run, view }: Conversation, call: Call, result: ToolResult): ToolResult {
  // The studio's own tools page by themselves, and loaded instructions must arrive whole.
  if (run.keepsWholeResults || (call.bundle === null && result.status === 'success')) return result;
  const limit = resultLimit(run.model.contextWindow);
  const called = ({ name, bundle }: BoundTool) => name === call.tool && bundle === call.bundle;
  const work = result.sources && view.tools.values().find(called)?.work;
  const page =
    work?.kind === 'tool' && work.tool.pagesPassages
      ? fewerPassages(result, objectIn(withoutBound(call.arguments, work.tool.bound)), limit)
      : result;
  return withinLimit(page, limit, call.tool, view.blobs);
}

export function finish(conversation: Conversation, call: Call, { files = [], ...outcome }: ToolOutcome): ToolResult {
  const { run, view } = conversation;
  const result = withFiles(fitted(conversation, call, outcome.result), files, view.blobs, run.model.takesImages);
  const seen = run.newlySeen?.();
  run.journal.append(call.id, { type: 'tool-result', ...outcome, result, ...(seen && { seen }) });
  run.records.apply(outcome.recordChanges);
  return result;
}

/** Puts a call on record, or takes up one that is, and ends it at once if a guard refuses it. */
export function announce(conversation: Conversation, requested: RequestedCall, recorded?: Call): Call {
  const { run, view } = conversation;
  const tool = view.tools.get(requested.name);
  const args = argumentsFor(conversation, requested.arguments, tool);
  const phrase = phraseFor(tool, args.exact);
  const call =
    recorded ??
    run.journal.append(view.scope, {
      type: 'tool-call',
      callId: requested.callId,
      tool: tool?.name ?? requested.name,
      bundle: tool?.bundle ?? null,
      effect: tool?.effect ?? 'read',
      arguments: args.exact,
      ...(phrase && { phrase }),
      ...(tool?.work.kind === 'subagent' && { subagent: true as const }),
      ...(tool?.work.kind === 'tool' && tool.work.tool.isHint && { hint: true as const }),
    });
  const refusal = refusalOf(conversation, requested, args);
  if (refusal) finish(conversation, call, refusal);
  return call;
}

function forHook({ tool, bundle, effect, arguments: args }: Call) {
  return { tool, bundle, effect, arguments: args };
}

/** Lets the program refuse an announced call, before anybody is asked to approve it. */
export async function screen(conversation: Conversation, call: Call): Promise<void> {
  const { hooks, journal } = conversation.run;
  if (!hooks?.beforeTool || journal.child(call.id, 'tool-result')) return;
  const reason = await consult(hooks.beforeTool, conversation, forHook(call));
  if (reason) finish(conversation, call, refused('hook', `This call was refused, and nothing was done. ${reason}`));
}

async function screened(conversation: Conversation, call: Call, outcome: ToolOutcome): Promise<ToolOutcome> {
  const hook = conversation.run.hooks?.afterTool;
  const reason = hook && (await consult(hook, conversation, { ...forHook(call), result: outcome.result }));
  if (!reason) return outcome;
  return {
    ...outcome,
    files: [],
    guard: 'hook',
    result: failure(`The call was made, but its result is withheld. ${reason}`),
  };
}

/** In a thread, a real outside effect is asked for even if the bundle allows it: the bundle may be anybody's. */
function needsApproval({ journal, mode, isProduction }: Run, call: Call, tool: BoundTool): boolean {
  const isReal = mode === 'live' && tool.effect === 'external' && !isProduction;
  return rulingOn(tool, call.arguments).policy === 'ask' || isReal || journal.child(call.id, 'approval') !== undefined;
}

/** Only a decision on record under this very call approves it. Nothing that a model writes can make one. */
async function isApproved({ journal, standIn }: Run, call: Call): Promise<boolean | typeof WAITING> {
  const approval = journal.child(call.id, 'approval') ?? journal.append(call.id, { type: 'approval' });
  const decision = journal.child(call.id, 'decision');
  if (decision) return decision.approved;
  const approved = standIn ? await standIn.approve(call) : WAITING;
  if (approved === WAITING) return WAITING;
  journal.append(call.id, { type: 'decision', approval: approval.id, approved, by: 'case' });
  return approved;
}

/** Takes an announced call through its approval and its work. A call that has a result never runs again. */
export async function settle(
  conversation: Conversation,
  call: Call,
  tool: BoundTool,
): Promise<ToolResult | typeof WAITING> {
  const { run } = conversation;
  const earlier = run.journal.child(call.id, 'tool-result');
  if (earlier) return earlier.result;
  run.signal.throwIfAborted();
  const doubted = isTracked(run, tool) ? settleDoubt(run.journal, call) : undefined;
  if (doubted) return doubted === WAITING ? WAITING : finish(conversation, call, doubted);
  const approved = needsApproval(run, call, tool) ? await isApproved(run, call) : true;
  if (approved === WAITING) return WAITING;
  if (!approved) return finish(conversation, call, DECLINED);
  const { work } = tool;
  const isOnRecords = work.kind === 'tool' && work.tool.store !== undefined;
  return isOnRecords
    ? run.records.inTurn(() => carryOut(conversation, call, tool))
    : carryOut(conversation, call, tool);
}

async function carryOut(conversation: Conversation, call: Call, tool: BoundTool): Promise<ToolResult | typeof WAITING> {
  const { run } = conversation;
  const args = objectIn(call.arguments);
  if (isTracked(run, tool)) run.journal.append(call.id, { type: 'effect' });
  const outcome = await perform(conversation, call, args, tool.work).catch((error: unknown): ToolOutcome => {
    run.signal.throwIfAborted();
    if (error instanceof Outage) throw new RunFailure('setup', error.message);
    return { mode: 'live', result: failure(`${tool.modelName} failed. ${messageOf(error)}`) };
  });
  return outcome === WAITING ? WAITING : finish(conversation, call, await screened(conversation, call, outcome));
}
