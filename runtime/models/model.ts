import type { Model, ModelSettings } from '@openai/agents-core';
import type { JsonObject } from '#shared/json.ts';
import type { Charged } from '#shared/jobs/job.ts';
import type { Price } from '#shared/models/capabilities.ts';
import type { FailureCause } from '#shared/runs/events.ts';
import type { TokenUsage } from '#shared/runs/usage.ts';
import type { Reasoning } from '#shared/workspace/agent.ts';

/** What a caller can watch of one model call. Nothing here carries a key. */
export interface CallObserver {
  /** The exact body, as sent. */
  onRequest?(body: JsonObject): void;
  /** The call is held up and will be tried again in `ms`. */
  onWait?(wait: { reason: 'rate-limit' | 'retry'; detail: string; ms: number }): void;
  /** Not called when the provider reported none. */
  onUsage?(usage: TokenUsage, cost: number | null): void;
  /** The model's name as the server gave it. Not called when it gave none. */
  onAnsweredBy?(model: string): void;
}

/** Holds a paid call against a cap. Null is a figure that the provider did not report. */
export interface Payer {
  pay<T extends { tokens: number | null; cost: number | null }>(expected: Charged, call: () => Promise<T>): Promise<T>;
}

/** What an agent asks of its model, beside a reasoning level. */
export interface AgentNeeds {
  temperature?: number;
  maxTokens?: number;
  /** With all of its bundles loaded. */
  tools?: number;
}

/** A model on a connection, at a reasoning level, ready to call. */
export interface ChosenModel {
  /** `connection/model`, or `dry-run`. Never `default`. */
  ref: string;
  reasoning?: Reasoning;
  isDryRun: boolean;
  /** Covers endpoint, API, model and settings. Part of a trial's identity. */
  identity: string;
  /** The address that answers, without credentials. Absent for a model that runs in this program. */
  endpoint?: string;
  /** Reasoning state goes back only to a model with the same value here. */
  stateOwner: string;
  contextWindow: number | null;
  takesImages: boolean;
  /** Set where further calls would only queue, and spend their time budget waiting. */
  maxConcurrency?: number;
  /** It caches only its latest prompts and is slow to read another, so calls with one prompt should come together. */
  keepsFewPrompts?: boolean;
  /** Its thinking never comes as text, so its first words are known to be the answer's. */
  thinksApart?: boolean;
  /** To be said before a run, such as a level that the provider is known to ignore. */
  notices: string[];
  /** Also to be said before a run: which of the agent's needs it cannot meet. */
  noticesFor?(needs: AgentNeeds): string[];
  /** The shortest shared prompt, in tokens, that it reads again at the price of cached input. */
  cachesFrom?: number;
  settings: ModelSettings;
  /** For streamed text once it is put together: a key that a server echoes may straddle two pieces. */
  redactKeys(text: string): string;
  /** For a release to carry. `costOf` also knows dearer tiers. */
  price?: Price | null;
  /** US dollars, or null if the model has no known price. */
  costOf(usage: TokenUsage): number | null;
  /** Set once a meter watches it. What its tools spend on other models goes through the same. */
  meter?: Payer;
  /** Cheap; make one per call. It retries by the one retry policy and fails with a `ModelError`. */
  open(observer?: CallObserver): Model;
}

export type ModelFailure = Exclude<
  FailureCause,
  `${string}-budget` | 'output-schema' | 'simulated-user' | 'setup' | 'interrupted' | 'internal'
>;

/** Its message names the cause and holds no secret. */
export class ModelError extends Error {
  readonly failure: ModelFailure;
  /** As `connection/model`, where the work uses several. */
  readonly model?: string;

  constructor(failure: ModelFailure, message: string, model?: string) {
    super(message);
    this.model = model;
    this.name = 'ModelError';
    this.failure = failure;
  }
}

const STOPS_ALL_CALLS = ['credentials', 'access', 'quota', 'rejected-setting', 'cap'] as const;

/** Every further call would meet this failure too. */
export function stopsAllCalls(cause: FailureCause | undefined): cause is (typeof STOPS_ALL_CALLS)[number] {
  return STOPS_ALL_CALLS.some((each) => each === cause);
}
