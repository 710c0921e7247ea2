import { chooseRealModel } from '#runtime/models/ask-json.ts';
import type { ChosenModel } from '#runtime/models/model.ts';
import { DEFAULT_MODEL } from '#shared/workspace/agent.ts';
import type { Studio } from '../../studio/studio.ts';
import { workspaceOf } from '../../workspace/workspace.ts';

/** The workspace's judge or, where it has none that works, the writer. */
export async function chooseJudge(studio: Studio, writer: ChosenModel): Promise<ChosenModel> {
  const ref = (await workspaceOf(studio).load()).judge ?? DEFAULT_MODEL;
  return chooseRealModel(studio.host, ref).catch(() => writer);
}
