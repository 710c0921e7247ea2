import type { Agent, Model, ModelSettings, Runner } from '@openai/agents-core';
import type { Hooks } from '../run/hook-types.ts';
import type { FollowUpAccess, FollowUpListener, MemoryAccess } from './lasting-types.ts';

/** Gets arguments that fit the tool's schema. What it returns is the result; what it throws reaches the model as a failure. */
export type ToolImplementation = (
  args: Record<string, unknown>,
  call: { signal: AbortSignal; context: Readonly<Record<string, unknown>> },
) => unknown;

export interface ApprovalRequest {
  /** The author's name for it. */
  tool: string;
  arguments: unknown;
}

export interface Question {
  text: string;
  options?: string[];
}

/** A server with one of OpenAI's APIs, or Anthropic's. */
export interface Connection {
  baseUrl: string;
  /** Default: `BUNDLE_STUDIO_ENDPOINT_KEY`, or a provider's usual variable if this is that provider's address. */
  apiKey?: string;
  /** Default: the provider's first, which is `chat` for `generic`. */
  api?: 'chat' | 'responses' | 'messages';
  /** Whose quirks to allow for, such as `openai`, `azure` or `ollama`. Default: `generic`. */
  provider?: string;
}

export interface LoadOptions {
  /** The folder that holds `releases/` and `bundles/`. Default: the workspace of the release file, or else the current folder. */
  workspace?: string;
  /** Calls the model as the studio does. A name is a connection saved in the studio, or a provider such as `openai`. */
  connection?: string | Connection;
  /** Default: the id of the model that was evaluated. */
  model?: string | Model;
  /** Laid over the settings that were evaluated. */
  modelSettings?: ModelSettings;
  /** The model never thinks in its text, so a stream need not hold its words back until that is seen. */
  streamAtOnce?: boolean;
  /** Real implementations of canned tools, by name, or by `bundle/name` where two bundles use one name. */
  tools?: Record<string, ToolImplementation>;
  /** Decides on calls that need approval. Without it they interrupt the run, in the SDK's usual way. */
  approve?: (call: ApprovalRequest) => boolean | Promise<boolean>;
  /** Replies when the agent asks the user something. */
  answer?: (question: Question) => string | undefined | Promise<string | undefined>;
  /** Consent to the release's MCP commands and HTTP hosts. */
  trust?: boolean;
  /** Runs as a test does: on the author's sample replies, with outside effects simulated. */
  simulate?: boolean;
  /** Approved MCP and HTTP calls with an outside effect really happen. Default: true, unless `simulate` is set. */
  live?: boolean;
  hooks?: Hooks;
  /** The file that keeps memory and follow-ups. A release with either tool needs one. */
  state?: string;
  /** Gets the result of each follow-up, and each one that was missed. */
  onFollowUp?: FollowUpListener;
  /** For data files that are not UTF-8, by workspace path: `{ 'bundles/tax/rates.csv': 'gbk' }`. */
  encodings?: Record<string, string>;
  /** Without `connection`, its provider gives the model. Default: the runner that runs the agent. */
  runner?: Runner;
  /** Where `BUNDLE_STUDIO_SECRET_<NAME>` and `BUNDLE_STUDIO_ORIGINS_<NAME>` are read. Default: the process's environment. */
  env?: Record<string, string | undefined>;
}

export interface LoadedRelease {
  agent: Agent;
  /** Null for an agent that was exported before its release. */
  number: number | null;
  /** The agent's turn budget, to pass to `run`. */
  maxTurns: number;
  /** The tools that give their sample replies. Empty unless `simulate` is set. */
  unbound: string[];
  /** What is known against the model, such as a cost budget that cannot hold because there is no price. */
  notices: string[];
  /** The file area of the runs that were given this `context` object, by path. */
  files: (context: object) => Record<string, Uint8Array>;
  /** What the agent remembers of a user, to show or delete. */
  memory: MemoryAccess;
  followUps: FollowUpAccess;
  /** Stops what the tools started. */
  close: () => Promise<void>;
}
