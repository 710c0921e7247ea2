import type { z } from 'zod';
import type { Host } from '#runtime/host/host.ts';
import { chooseModel } from '#runtime/models/choose.ts';
import { complete, type Completion } from '#runtime/models/complete.ts';
import type { ChosenModel } from '#runtime/models/model.ts';
import { StudioError } from '#shared/errors.ts';

const ATTEMPTS = 2;
const QUOTED_LENGTH = 120;

export async function chooseReader(host: Host, ref: string): Promise<ChosenModel> {
  const model = await chooseModel(host, ref);
  if (model.isDryRun)
    throw new StudioError('refused', 'Dry run cannot judge instructions. Choose a real model for this.');
  return model;
}

/** Models wrap JSON in fences and remarks. */
function jsonIn(answer: string): unknown {
  const body =
    /```(?:json)?\s*(\{[\s\S]*?\})\s*```/.exec(answer)?.[1] ??
    answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1);
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

/** Asks once more after an unusable reply, then fails. It never makes up an answer. */
export async function askFor<T>(schema: z.ZodType<T>, model: ChosenModel, completion: Completion): Promise<T> {
  let reply = '';
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const reminder = attempt > 0 ? '\n\nYour last reply could not be used. Reply with the JSON object alone.' : '';
    reply = await complete(model, { ...completion, system: `${completion.system ?? ''}${reminder}` });
    const parsed = schema.safeParse(jsonIn(reply));
    if (parsed.success) return parsed.data;
  }
  const seen = reply.trim() ? `It began: “${reply.trim().slice(0, QUOTED_LENGTH)}”` : 'It was empty.';
  throw new StudioError(
    'unavailable',
    `The reply of ${model.ref} could not be used. ${seen} Try again, or choose another model.`,
  );
}
