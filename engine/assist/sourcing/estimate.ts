import { estimateTokens } from '#runtime/formats/token-estimate.ts';
import { chooseRealModel } from '#runtime/models/ask-json.ts';
import type { ChosenModel } from '#runtime/models/model.ts';
import { estimateSpend } from '#runtime/models/spending.ts';
import type { Estimated } from '#shared/api/sourcing.ts';
import type { SpendEstimate } from '#shared/jobs/job.ts';
import type { Studio } from '../../studio/studio.ts';
import { runnableConfig } from '../../workspace/runnable-config.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { chooseJudge } from './judge.ts';

/** Tokens in and out of a typical call. A pre-review is taken at its longest. */
const TOKENS = {
  need: [300, 400],
  'pre-review': [10_500, 150],
  writing: [550, 90],
  reading: [400, 15],
  answering: [1200, 100],
  judging: [500, 60],
} as const;
/** Once without the source, and twice with it. */
const CALLS_TO_ANSWER = 3;

/** Who answers the questions, and the tokens of its own prompt. With no agent it is the writer. */
async function answerer(studio: Studio, writer: ChosenModel, agent?: string): Promise<[ChosenModel, number]> {
  if (agent === undefined) return [writer, 0];
  const { model, reasoning, systemPrompt, bundles } = runnableConfig(await workspaceOf(studio).load(), agent);
  const prompt = [
    systemPrompt.text,
    ...bundles.map(({ instructions, tools }) => instructions.text + JSON.stringify(tools)),
  ];
  return [await chooseRealModel(studio.host, model, reasoning), estimateTokens(prompt.join())];
}

export async function estimateSourcing(studio: Studio, input: Estimated): Promise<SpendEstimate[]> {
  const writer = await chooseRealModel(studio.host, input.model);
  if (!('questions' in input)) return [estimateSpend(writer, 1, TOKENS[input.work][0], TOKENS[input.work][1])];
  const [model, prompt] = await answerer(studio, writer, input.agent);
  const { questions } = input;
  const parts = [
    [writer, questions, TOKENS.writing, 0],
    [writer, questions, TOKENS.reading, 0],
    [model, questions * CALLS_TO_ANSWER, TOKENS.answering, prompt],
    [await chooseJudge(studio, writer), questions, TOKENS.judging, 0],
  ] as const;
  return [...Map.groupBy(parts, ([{ ref }]) => ref).values()].map((ofOneModel) => {
    const sum = (each: (part: (typeof parts)[number]) => number) =>
      ofOneModel.reduce((total, part) => total + part[1] * each(part), 0);
    return estimateSpend(
      ofOneModel[0]?.[0] ?? writer,
      sum(() => 1),
      sum(([, , [sent], own]) => sent + own),
      sum(([, , [, written]]) => written),
    );
  });
}
