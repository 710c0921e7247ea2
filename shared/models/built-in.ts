/** The connection name of the models that run inside the studio. */
export const BUILT_IN = 'built-in';

export type LocalModelState =
  | { status: 'absent' | 'ready' }
  | { status: 'downloading' | 'verifying' | 'paused'; received: number }
  | { status: 'failed'; received: number; error: string };

/** A model of the catalogue, or a GGUF file of the user's own. */
export interface LocalModel {
  id: string;
  name: string;
  purpose: 'chat' | 'embedding';
  summary: string;
  licence: string | null;
  bytes: number;
  /** About how much memory it takes while running. */
  memory: number;
  isRecommended?: true;
  /** False where its chat template has no way to call tools that the runtime can use. */
  callsTools?: boolean;
  isOwnFile: boolean;
  state: LocalModelState;
}
