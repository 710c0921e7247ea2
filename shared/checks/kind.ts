import { z } from 'zod';
import type { JsonObject } from '../json.ts';
import type { RunEvent } from '../runs/events.ts';
import type { Records, RecordsPatch, ReferenceCall } from '../records/records.ts';

/** What may take for ever, because someone else's regular expression is in it. */
export type Match = { pattern: string; text: string; flags?: string } | { schema: JsonObject; value: unknown };

/** What a check may look at. */
export interface Evidence {
  events: readonly RunEvent[];
  /** The user's last message. */
  question: string;
  /** The reply to it, as it was written. */
  reply: string;
  /** The reply without its citation markers. */
  answer: string;
  /** A sandbox file as the trial left it. */
  readFile(path: string): string | null;
  records: RecordsEvidence;
  mismatch(match: Match): Promise<string | null | Unscored>;
}

export interface RecordsEvidence {
  /** The stores as the trial found them. */
  start: Records;
  /** As these calls would leave them. With `faults`, the calls did not go as their author meant. */
  after(calls: ReferenceCall[]): Promise<{ records: Records; faults: string[] }>;
}

interface Unscored {
  unscored: string;
}

export interface JudgeQuestion {
  /** The rubric states an expected answer. */
  isOfAnswer?: boolean;
  rubric: string;
  /** Without them, a judge cannot mistake what a tool returned for what the agent said. */
  showsTools: boolean;
}

/** Null when the check holds, and what was found instead when it does not. Or else the judge must tell, or nobody can. */
export type Finding = null | string | JudgeQuestion | Unscored;

/** What a check names outside itself. It is vetted before a run, and recall and precision are measured against it. */
export interface References {
  expectedTools?: string[];
  otherTools?: string[];
  sources?: string[];
  path?: string;
  records?: RecordsPatch;
  referenceCalls?: ReferenceCall[];
  /** A regular expression or a JSON Schema. */
  pattern?: string | JsonObject;
}

export interface CheckDefinition<Value> {
  /** What may follow the kind's key in a suite. */
  schema: z.ZodType<Value>;
  label: string;
  /** A check of the answer needs no particular tool, so it is fair to a config that lacks the bundle. */
  group: 'The answer' | 'Tools' | 'Records' | 'Sources and files' | 'Limits';
  /** What a form starts with. */
  blank: NoInfer<Value>;
  mayAskJudge: boolean;
  describe(value: Value): string;
  references(value: Value): References;
  test(value: Value, evidence: Evidence): Finding | Promise<Finding>;
}

export function defineCheck<Value>(definition: CheckDefinition<Value>): CheckDefinition<Value> {
  return definition;
}

export const noReferences = (): References => ({});

/** YAML reads `5` and `true` as other than text. */
export const textSchema = z.union([z.string(), z.number(), z.boolean()]).transform(String);
