/** Who is asking: the same values as in a run's context. */
export type UserContext = Readonly<Record<string, unknown>>;

export interface RememberedFact {
  id: string;
  text: string;
  /** ISO 8601. */
  date: string;
  /** The conversation or the scheduled run that saved it, where that is known. */
  source: { conversation?: string; schedule?: string };
}

export interface FollowUpRun {
  /** ISO 8601. */
  due: string;
  /** `running`, `completed`, `failed`, `interrupted` or `missed`. A workflow's may also be `waiting` or `cancelled`. */
  status: string;
  /** The agent's answer, or why there is none. */
  text?: string;
  /** The id of the workflow's run. */
  run?: string;
}

export interface FollowUp {
  id: string;
  /** Empty for a schedule of a workflow, which has `inputs`. */
  task: string;
  inputs?: Record<string, unknown>;
  /** Of the run that scheduled it. */
  context: Record<string, string | number | boolean>;
  /** Under `host`: the name of that run's token, and its `user` field. */
  caller?: string;
  user?: string;
  repeats: string;
  timeZone: string;
  /** ISO 8601. Null once it has no time left. */
  next: string | null;
  /** Newest first. */
  runs: FollowUpRun[];
}

export type FollowUpListener = (followUp: FollowUp, run: FollowUpRun) => unknown;

export interface MemoryAccess {
  list(context: UserContext): RememberedFact[];
  /** Without an id, everything of this user. Gives how many were deleted. */
  forget(context: UserContext, id?: string): number;
}

export interface FollowUpAccess {
  /** Those that were scheduled with exactly this context. */
  list(context: UserContext): FollowUp[];
  /** False if this context has none of that id. */
  cancel(context: UserContext, id: string): boolean;
}
