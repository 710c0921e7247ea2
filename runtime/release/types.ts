import type { Agent, Model, ModelSettings, Runner } from '@openai/agents-core';

/** Gets arguments that fit the tool's schema. What it returns is the result; what it throws reaches the model as a failure. */
export type ToolImplementation = (args: Record<string, unknown>, call: { signal: AbortSignal }) => unknown;

export interface ApprovalRequest {
  /** The author's name for it. */
  tool: string;
  arguments: unknown;
}

export interface Question {
  text: string;
  options?: string[];
}

export interface LoadOptions {
  /** The folder that holds `bundles/`. Default: the workspace of the release file, or else the current folder. */
  workspace?: string;
  /** Default: the id of the model that was evaluated, for the runner's provider to look up. */
  model?: string | Model;
  /** Laid over the settings that were evaluated. */
  modelSettings?: ModelSettings;
  /** Real implementations of canned tools, by name, or by `bundle/name` where two bundles use one name. */
  tools?: Record<string, ToolImplementation>;
  /** Decides on calls that need approval. Without it they interrupt the run, in the SDK's usual way. */
  approve?: (call: ApprovalRequest) => boolean | Promise<boolean>;
  /** Replies when the agent asks the user something. */
  answer?: (question: Question) => string | undefined | Promise<string | undefined>;
  /** Consent to the release's MCP commands and HTTP hosts. */
  trust?: boolean;
  /** Approved MCP and HTTP calls with an outside effect really happen. By default they are simulated. */
  live?: boolean;
  /** Runs sub-agents. Give the one that runs the agent, so that they find the same provider. */
  runner?: Runner;
  /** Where `BUNDLE_STUDIO_SECRET_<NAME>` is read. Default: the process's environment. */
  env?: Record<string, string | undefined>;
}

export interface LoadedRelease {
  agent: Agent;
  /** Null for an agent that was exported before its release. */
  number: number | null;
  /** The agent's turn budget, to pass to `run`. */
  maxTurns: number;
  /** The canned tools that still give their sample replies. */
  unbound: string[];
  /** The file area of the runs that were given this `context` object, by path. */
  files: (context: object) => Record<string, Uint8Array>;
  /** Stops what the tools started. */
  close: () => Promise<void>;
}
