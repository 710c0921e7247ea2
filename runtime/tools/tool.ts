import type { ResolvedBundle } from '#shared/config/resolve.ts';
import type { JsonObject } from '#shared/json.ts';
import type { EventOf } from '#shared/runs/events.ts';
import type { ResultFile, Source, ToolResult } from '#shared/runs/result.ts';
import type { ToolDescription } from '#shared/tools/describe.ts';
import type { DataFiles } from '../base/data-files.ts';
import type { ToolEnvironment } from './environment.ts';
import type { Sandbox } from './sandbox/sandbox.ts';
import { ToolSession } from './session.ts';
import type { Records, Store } from '#shared/records/records.ts';
import type { Payer } from '../models/model.ts';

/** What a tool may use during one call. */
export interface ToolCall {
  sandbox: Sandbox;
  /** Only to read. A tool returns its changes, and they count once its result is on record. */
  records: Records;
  session: ToolSession;
  signal: AbortSignal;
  /**
   * `live`: the user switched outside effects on and approved this call.
   * `test`: outside effects are simulated; reads are live.
   * `eval`: as `test`, and recorded reads are replayed.
   */
  mode: 'live' | 'test' | 'eval';
  /** Who the run is for, such as the signed-in customer. No model can set it. */
  context?: Readonly<Record<string, unknown>>;
  /** Keep live reads for evals to replay. */
  record: boolean;
  /** For what the call spends on a model. */
  meter?: Payer;
  /** Shows in the trace that the call is held up. */
  onWait(detail: string, ms: number): void;
  /** What a script wrote to its console, for its author. No model sees it. */
  onLog?: (text: string) => void;
}

export type ToolOutcome = Pick<
  EventOf<'tool-result'>,
  'mode' | 'guard' | 'changes' | 'recordChanges' | 'embeddings'
> & {
  files?: ResultFile[];
  result: ToolResult;
};

/** An argument that the run's context fills. `type` is from its schema. */
export interface BoundArgument {
  argument: string;
  name: string;
  type: unknown;
}

/** A tool knows its contract and its side effect. Whether it may run is the runtime's decision. */
export interface Tool extends ToolDescription {
  /** They are not in `input`. Whoever calls the tool adds them. */
  bound?: BoundArgument[];
  /** The store that it works on. */
  store?: string;
  /** What it gives was written by a model, and proves nothing. */
  isHint?: boolean;
  /** Its best results come first, and later pages only hold worse ones. */
  isRanked?: boolean;
  /** Its `sources` are the list that `offset` pages through. */
  pagesPassages?: boolean;
  /** Gets arguments that fit `input`. Never throws, except when aborted and, in an eval, for an `Outage`. */
  execute(args: JsonObject, call: ToolCall): Promise<ToolOutcome>;
}

/** What one tool definition turns into. It holds no state of any run, so parallel trials share it. */
export interface Toolset {
  tools: Tool[];
  /** An MCP server's instructions. They join the bundle's own. */
  instructions?: string;
  /** What decides how it behaves, besides its definition and its data files. */
  dependsOn?: unknown;
  /** Files that a sandbox starts with, by sandbox path. */
  seed?: Map<string, Buffer>;
  close?(): Promise<void>;
}

export interface ToolContext {
  environment: ToolEnvironment;
  /** Absent while a tool is tried by hand. */
  agent?: string;
  bundle: ResolvedBundle;
  data: DataFiles;
  /** Those of all the agent's bundles, by name. */
  stores: ReadonlyMap<string, Store>;
}

/** A kind's own work. It may throw: `loadToolset` turns that into a failure. */
export type Perform = (args: JsonObject, call: ToolCall) => Promise<Performed>;
export type Performed = ToolResult & Pick<ToolOutcome, 'changes' | 'recordChanges' | 'embeddings' | 'files'>;

/** Answers a call that has no recording of its own from the passages of those that have. */
export type Replay = (args: JsonObject, recorded: Source[]) => ToolResult;

/** What a kind loads, before replies, simulation and recording are put around it. */
export interface LoadedKind extends Omit<Toolset, 'tools'> {
  tools: (ToolDescription & {
    isRanked?: boolean;
    pagesPassages?: boolean;
    perform: Perform;
    /** Throws if this run may not have an answer, not even a canned or a recorded one. */
    admit?: (call: ToolCall) => void;
    /** With this, an eval never calls `perform`. */
    replay?: Replay;
  })[];
}
