import { z } from 'zod';
import { askJson, UnusableReply } from '#runtime/models/ask-json.ts';
import type { Completion } from '#runtime/models/complete.ts';
import type { ChosenModel } from '#runtime/models/model.ts';
import { judgePrompt } from './judge-prompt.ts';
import { type Judgement, type JudgeRequest, readJudgement } from './judge.ts';

const judgementSchema = z.object({ verdict: z.enum(['pass', 'fail', 'unsure']), reason: z.string() });

/** A judge that twice states no verdict has none, which is not an error. */
export function askJudge(
  judge: ChosenModel,
  request: JudgeRequest,
  call: Pick<Completion, 'signal' | 'observer'>,
): Promise<Judgement> {
  return askJson(judgementSchema, judge, { ...call, ...judgePrompt(request) }, readJudgement).catch(
    (error: unknown) => {
      if (error instanceof UnusableReply) return readJudgement(error.reply);
      throw error;
    },
  );
}
